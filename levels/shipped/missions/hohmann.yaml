name: The Hohmann transfer
group: Missions
chapter: Fine flying
order: 640
description: >-
  A burn raises the opposite side of an orbit. So it takes two to move up: one to reach the ring,
  and one, half a lap later, to stay there.
hint: >-
  Burn prograde until the far side of your orbit is in the middle of the ring. Coast until you are
  almost there, then burn prograde again until the orbit is round.
accuracy: 0.02
warp: 600
camera: {center: [0, -3500 km], width: 110000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - name: Ship
    mass: 0
    thrust: 0.55
    color: yellow
    orbit: {around: Earth, a: 9000 km, mean_longitude: 150 deg}
goals:
  - orbit: {around: Earth, above: 10000 km, below: 18000 km, hold: 30 min}
limits: {fuel: 3.4 km/s, time: 20 h}
stars: {fuel: [2.8 km/s, 2.4 km/s]}
solution:
  - {at: 0, thrust: prograde, for: 2200}
  - {at: 8900, thrust: prograde, for: 1650}
