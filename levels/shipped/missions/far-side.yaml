name: The far side
group: Missions
chapter: Flight school
order: 550
description: >-
  A ship cannot just point and go. Speeding up raises the opposite side of its orbit, so burn while
  the Earth lies between you and the target.
hint: >-
  Wait until the Earth is almost between you and the zone. Then burn prograde until your path goes
  through the zone.
accuracy: 0.02
warp: 600
camera: {center: [4000 km, 0], width: 76000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Ship, mass: 0, thrust: 0.55, color: yellow, orbit: {around: Earth, a: 9000 km, mean_longitude: 45 deg}}
goals:
  - enter: {label: Fly through the zone, zone: {center: [20000 km, 0], radius: 4400 km}}
limits: {fuel: 2.4 km/s, time: 10 h}
stars: {fuel: [1.8 km/s, 1.35 km/s]}
solution:
  - {at: 2100, thrust: prograde, for: 2160}
