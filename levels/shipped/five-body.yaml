name: Five bodies
group: Orbits
key: 6
description: >-
  Five random worlds, whose future no formula gives. Press R for a new draw, and see how long
  it lasts before two collide.
G: 6.674e-11
seed: random
softening: 1e7 m
collisions: halt
recenter: true
warp: {start: 3000, min: 10, max: 50000}
camera: {follow: center_of_mass, width: 1280000 km}
show: [center_of_mass]
watch: World 1
bodies:
  - random:
      name: World
      count: 5
      mass: [1e26 kg, 9e26 kg]
      radius: 2500 km
      within: [120000 km, 320000 km]
      separation: 30
      speed: [9 km/s, 18 km/s]
      direction: tangential
