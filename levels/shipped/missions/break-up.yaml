name: Break it up
group: Missions
chapter: Wrecking crew
order: 410
description: >-
  This one is too heavy to nudge. But the energy of a blow grows as the square of its speed, and a
  fast, square hit shatters a world.
hint: >-
  Fire at once and at full power, a little ahead of the asteroid, and hit it dead centre. A glancing
  blow only chips it.
collisions: shatter
least_fragment: 0.003
roche_factor: 0
accuracy: 0.02
warp: 700
camera: {center: [36000 km, 3000 km], width: 150000 km}
show: [names]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Asteroid, mass: 1e23, radius: 2400 km, face: rock 4, color: tan, position: [85000 km, 14000 km], velocity: [-6 km/s, -1 km/s]}
launcher:
  name: Impactor
  zone: {center: [38000 km, -14000 km]}
  speed: 9 km/s
  mass: 2.8e22
  radius: 1500 km
  color: sky
  preview: 35 min
goals:
  - shrink: {label: Shatter the asteroid, body: Asteroid, mass: 6e22, hold: 20 min}
  - avoid: {body: Asteroid, target: Earth}
limits: {launches: 3, time: 4.5 h}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 9 km/s, angle: 43 deg}}
