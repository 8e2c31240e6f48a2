name: Rendezvous
group: Missions
chapter: Far from home
order: 910
description: >-
  The station is ahead of you on the same orbit. Chase it and you only rise and fall behind:
  to catch up, slow down.
hint: >-
  Burn retrograde to drop to a lower, quicker orbit. One lap later, as you come back up beside the
  station, burn prograde for as long, to match its speed.
accuracy: 0.02
warp: 900
camera: {center: [0, -1700 km], width: 60000 km}
show: [names]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Station, mass: 0, color: white, trail: 0, orbit: {around: Earth, a: 12000 km, mean_longitude: 45 deg}}
  - {name: Ship, mass: 0, thrust: 0.1, color: yellow, orbit: {around: Earth, a: 12000 km}}
goals:
  - enter:
      label: Stay by the station, at under 150 m/s
      zone: {around: Station, toward: Earth, radius: 1500 km}
      below: 150
      hold: 30 min
limits: {fuel: 1.5 km/s, time: 24 h}
stars: {fuel: [1 km/s, 650]}
solution:
  - {at: 0, thrust: retrograde, for: 2700}
  - {at: 11520, thrust: prograde, for: 2700}
