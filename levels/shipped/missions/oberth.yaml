name: Burn low
group: Missions
chapter: Flight school
order: 540
description: >-
  The faster a ship goes, the more energy each drop of fuel gives it. This tank reaches the ring
  only if you spend it at the bottom of the dive.
hint: >-
  Fall towards the Earth first. Burn prograde as you whip round it, until your path reaches the
  ring.
accuracy: 0.02
warp: 1300
camera: {center: [-5000 km, 0], width: 215000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - name: Ship
    mass: 0
    thrust: 0.17
    color: yellow
    orbit: {around: Earth, periapsis: 7500 km, apoapsis: 30000 km, mean_anomaly: -120 deg}
goals:
  - enter: {label: Climb to the outer ring, zone: {inner: 48000 km, radius: 54000 km}}
limits: {fuel: 800, time: 20 h}
stars: {fuel: [720, 620]}
solution:
  - {at: 7000, thrust: prograde, for: 3120}
