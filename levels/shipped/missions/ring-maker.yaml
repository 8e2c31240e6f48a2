name: Ring maker
group: Missions
chapter: Wrecking crew
order: 430
description: >-
  Inside the Roche limit, a planet's tide is stronger than a moon's own gravity. Send a moon in, and
  it is torn into a ring.
hint: >-
  Throw square to the planet, a little too slowly for a circle, so that the moon sinks into the
  inner zone but stays clear of the clouds.
collisions: shatter
least_fragment: 0.004
softening: 300 km
accuracy: 0.02
warp: 50 min
camera: {center: [0, 0], width: 720000 km}
trails: {length: 200, duration: 4 h}
bodies:
  - {name: Planet, mass: 95 Mearth, radius: 58000 km, pinned: true, color: "#ecd9a0", face: giant 3}
launcher:
  name: Moon
  zone: {center: [-150000 km, 0]}
  speed: 21 km/s
  mass: 0.03 Mearth
  radius: 3440 km
  color: "#d6ecff"
  lifetime: 14 h
  preview: 3 h
goals:
  - enter: {label: Cross the Roche limit, zone: {inner: 58000 km, radius: 123000 km}}
  - ring: {label: Leave a ring of pieces, around: Planet, above: 15000 km, pieces: 50, hold: 1 h}
limits: {launches: 3, time: 4 days}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 14.1 km/s, angle: -90 deg}}
