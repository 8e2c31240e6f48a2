name: Deflect the asteroid
group: Missions
chapter: Wrecking crew
order: 420
description: >-
  Nothing can stop an asteroid this heavy. But a nudge from the side, given early, grows into a miss.
hint: Fire at once and at full power, well ahead of the asteroid, so that the two arrive together.
warp: 1200
camera: {center: [45000 km, -4000 km], width: 200000 km}
show: [names]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Asteroid, mass: 4e19, radius: 2400 km, color: tan, position: [115000 km, 10000 km], velocity: [-4.5 km/s, -0.39 km/s]}
launcher:
  name: Impactor
  zone: {center: [70000 km, -35000 km]}
  speed: 8 km/s
  mass: 1.1e19
  radius: 900 km
  color: sky
  preview: 50 min
goals:
  - avoid: {body: Asteroid, target: Earth}
limits: {launches: 3, time: 7.5 h}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 8 km/s, angle: 65 deg}}
