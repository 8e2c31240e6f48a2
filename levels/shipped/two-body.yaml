name: Two equal stars
group: Orbits
key: 5
description: >-
  Two equal masses chase each other around the empty point between them. Fling a third and see
  how little it takes to spoil the circle.
G: 6.674e-11
collisions: halt
recenter: true
warp: {start: 10000, min: 10, max: 50000}
camera: {follow: center_of_mass, width: 1280000 km}
show: [center_of_mass]
watch: B
bodies:
  # Each is d = 200,000 km from the centre, and moves at √(GM / 4d).
  - {name: A, mass: 1e27 kg, radius: 25000 km, star: true, color: orange}
  - {name: B, mass: 1e27 kg, radius: 25000 km, star: true, color: sky, orbit: {around: A, a: 400000 km}}
