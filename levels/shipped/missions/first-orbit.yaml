name: A round orbit
group: Missions
chapter: First throws
order: 140
description: >-
  Too slow and the far side of an orbit dips; too fast and it swings wide. Find the speed that keeps
  a satellite in the ring.
hint: Drag along the ring, not towards or away from the Earth.
warp: 1500
camera: {center: [0, -2200 km], width: 68000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
launcher:
  name: Satellite
  zone: {center: {distance: 11000 km, angle: 150 deg}, radius: 800 km}
  speed: 9.5 km/s
  radius: 200 km
  lifetime: 5 h
  preview: 70 min
goals:
  - orbit: {around: Earth, above: 2200 km, below: 7700 km, hold: 2 h}
limits: {launches: 5, time: 3 days}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 6.02 km/s, angle: 60 deg}}
