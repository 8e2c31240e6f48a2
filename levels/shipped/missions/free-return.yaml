name: Free return
group: Missions
chapter: Long shots
order: 730
description: >-
  Pass in front of a moon, and it throws you back the way you came. Apollo flew this figure of
  eight, so that a dead engine would still bring it home.
hint: >-
  Use full power, and aim to cross the path of the Moon just before it gets there.
accuracy: 0.02
warp: 4000
camera: {center: [0, 30000 km], width: 260000 km}
show: [names, orbits]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Moon, mass: 0.08 Mearth, radius: 2600 km, color: silver, trail: 0, orbit: {around: Earth, a: 70000 km, mean_longitude: 40 deg}}
launcher:
  name: Capsule
  zone: {center: [0, -12000 km]}
  speed: 7.7 km/s
  radius: 500 km
  lifetime: 20 h
  preview: 11 h
goals:
  - enter: {label: Swing behind the Moon, zone: {around: Moon, toward: Earth, center: [-8000 km, 0], radius: 6000 km}}
  - enter: {label: Fall back to the Earth, zone: {inner: 6371 km, radius: 16000 km}, then: true}
limits: {launches: 4, time: 12 days}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 7.7 km/s, angle: 17 deg}}
