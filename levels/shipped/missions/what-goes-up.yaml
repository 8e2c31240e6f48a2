name: What goes up
group: Missions
chapter: First throws
order: 110
description: >-
  A throw is slowest at its top. Give a rocket just enough speed to hang in the ring before it falls
  back.
hint: >-
  Throw straight up, so that the top of the climb is inside the ring.
warp: 700
camera: {center: [0, 300 km], width: 80000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
launcher:
  name: Rocket
  zone: {around: Earth, center: [0, 6900 km]}
  speed: 11 km/s
  radius: 200 km
  lifetime: 2.5 h
  preview: 45 min
goals:
  - enter: {label: Hang in the ring, zone: {inner: 10500 km, radius: 16500 km}, hold: 40 min}
limits: {launches: 8, time: 2 days}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 7.7 km/s, angle: 90 deg}}
