name: Air brakes
group: Missions
chapter: Fine flying
order: 610
description: >-
  There is far too little fuel to shrink this orbit, but Titan has deep air. Dip into it, and let it
  brake for you. Too deep, and you stay.
hint: >-
  Burn retrograde at once, while you are farthest out, until the lowest point is about 570 km. Then
  coast through the air, lap after lap.
accuracy: 0.02
warp: 2200
camera: {center: [-2000 km, 0], width: 37000 km}
bodies:
  - name: Titan
    mass: 1.345e23
    radius: 2575 km
    atmosphere: {density: 0.5, scale_height: 50 km}  # it fits the thin air high up
    pinned: true
    color: orange
  - name: Ship
    mass: 2 t
    radius: 2 m
    drag_coefficient: 1.5
    thrust: 0.004
    color: yellow
    orbit: {around: Titan, periapsis: 3550 km, apoapsis: 11000 km, mean_anomaly: 150 deg}
goals:
  - orbit: {label: Shrink the orbit into the ring, around: Titan, above: 100 km, below: 4500 km, hold: 2 h}
limits: {fuel: 60, time: 36 h}
stars: {fuel: [48, 38]}
solution:
  - {at: 0, thrust: retrograde, for: 7260}
