name: Splashdown
group: Missions
chapter: Flight school
order: 510
description: >-
  To come down, do not point down: slow down. The ship falls a quarter of a lap ahead of where it
  brakes.
hint: >-
  Wait until you are over the top of the Earth. Then burn retrograde until your path ends in the
  zone.
accuracy: 0.02
warp: 500
camera: {center: [0, -500 km], width: 62000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Ship, mass: 0, thrust: 0.9, color: yellow, orbit: {around: Earth, a: 11000 km, mean_longitude: 20 deg}}
goals:
  - land:
      label: Come down in the zone
      target: Earth
      zone: {center: {distance: 6371 km, angle: 215 deg}, radius: 2200 km}
      below: 12 km/s  # parachutes do the rest
limits: {fuel: 3 km/s, time: 7 h}
stars: {fuel: [2.4 km/s, 1.9 km/s]}
solution:
  - {at: 2300, thrust: retrograde, for: 1600}
