name: Sun and Earth
group: Orbits
description: >-
  One planet under a simple first-order rule, which lets it creep outwards. Read its table
  on the console with: gravbox run sun-earth --until 3 --every 1
G: 1
softening: 0.1
step: 0.01
integrator: taylor2
warp: 20
camera: {center: [0, 0], width: 480}
watch: Earth
show: [names]
bodies:
  - {name: Sun, mass: 1000, radius: 8, star: true, color: "#ffd27a"}
  - {name: Earth, mass: 1, radius: 2.5, position: [100, 0], velocity: [0, 3.16], color: sky}
