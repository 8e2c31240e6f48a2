name: Level off
group: Missions
chapter: Fine flying
order: 630
description: >-
  Your orbit is tilted. A sideways burn turns it about the place where you are, so burn where it
  crosses the ring.
hint: >-
  Wait until you are about to rise through the ring. Then burn antinormal until the tilt is gone.
accuracy: 0.02
warp: 700
camera: {width: 62000 km, elevation: 24 deg, azimuth: 50 deg}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Ship, mass: 0, thrust: 1.3, color: yellow, orbit: {around: Earth, a: 12000 km, inclination: 30 deg, true_anomaly: -110 deg}}
goals:
  - orbit: {label: Orbit in the plane of the ring, around: Earth, above: 3000 km, below: 8500 km, inclination: 0, within: 7 deg, hold: 30 min}
limits: {fuel: 6 km/s, time: 10 h}
stars: {fuel: [4.5 km/s, 3.5 km/s]}
solution:
  - {at: 2800, thrust: antinormal, for: 2380}
