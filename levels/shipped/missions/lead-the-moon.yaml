name: Lead the target
group: Missions
chapter: Wrecking crew
order: 440
description: >-
  The young Moon was this near, and this quick. Aim at where it will be, not at where it is.
hint: >-
  Use full power, and aim well ahead of the Moon along its orbit.
warp: 900
camera: {center: [0, 12000 km], width: 125000 km}
show: [names, orbits]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Moon, mass: 1 Mmoon, radius: 1737.4 km, color: silver, orbit: {around: Earth, a: 32000 km, mean_longitude: 35 deg}}
launcher:
  zone: {around: Earth, center: [0, 7400 km]}
  speed: 11 km/s
  radius: 350 km
  lifetime: 2.2 h
  preview: 35 min
goals:
  - hit: {label: Hit the Moon, target: Moon}
limits: {launches: 5, time: 4 days}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 11 km/s, angle: 57 deg}}
