name: Caught by Mars
group: Missions
chapter: Flight school
order: 530
description: >-
  Whatever falls in from far away flies out again. To stay, a ship must brake, and braking counts
  most where it passes closest.
hint: >-
  Burn retrograde all through your closest pass, until the orbit closes and shrinks into the ring.
accuracy: 0.02
warp: 800
camera: {center: [0, 0], width: 84000 km}
bodies:
  - {name: Mars, mass: 0.1074 Mearth, radius: 3390 km, pinned: true, color: coral}
  - {name: Ship, mass: 0, thrust: 0.42, color: yellow, orbit: {around: Mars, periapsis: 6500 km, e: 1.5, periapsis_angle: 110 deg, true_anomaly: -95 deg}}
goals:
  - orbit: {around: Mars, above: 600 km, below: 12000 km, hold: 1 h}
limits: {fuel: 2.2 km/s, time: 8 h}
stars: {fuel: [1.9 km/s, 1.6 km/s]}
solution:
  - {at: 4000, thrust: retrograde, for: 3200}
