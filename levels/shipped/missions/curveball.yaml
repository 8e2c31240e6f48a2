name: Curveball
group: Missions
chapter: First throws
order: 120
description: >-
  Jupiter is in the way. But gravity bends every path, so throw past it and let it bring the parcel
  round.
hint: >-
  Aim well to one side of Jupiter. A slower throw bends more.
warp: 4000
camera: {center: [0, 0], width: 1500000 km}
show: [names]
bodies:
  - {name: Jupiter, mass: 318 Mearth, radius: 69911 km, pinned: true, color: tan}
launcher:
  name: Parcel
  zone: {center: [-320000 km, -60000 km]}
  speed: 32 km/s
  radius: 5000 km
  lifetime: 14 h
  preview: 3.5 h
goals:
  - enter: {label: Deliver it to the far side, zone: {center: [330000 km, 62000 km], radius: 60000 km}}
limits: {launches: 8, time: 10 days}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 24 km/s, angle: 65 deg}}
