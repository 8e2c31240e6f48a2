name: A sun and three planets
group: Systems
description: >-
  The planets pull on their sun too. Zoom in on it to see it wobble around the centre of mass,
  which is how planets of other stars are found.
G: 1
integrator: euler
step: 0.001
recenter: true
warp: 2
camera: {center: [0, 0], width: 45}
show: [center_of_mass]
watch: Outer
bodies:
  - {name: Sun, mass: 100, radius: 0.3, star: true, color: "#ffd27a"}
  - {name: Inner, mass: 0.05, radius: 0.1, face: lava, color: coral, orbit: {around: Sun, a: 1.3, mean_longitude: 120 deg}}
  - {name: Middle, mass: 0.2, radius: 0.14, face: ocean, color: mint, orbit: {around: Sun, a: 2.7, mean_longitude: 240 deg}}
  - {name: Outer, mass: 7, radius: 0.25, face: giant, color: sky, orbit: {around: [Sun, Inner, Middle], a: 9}}
