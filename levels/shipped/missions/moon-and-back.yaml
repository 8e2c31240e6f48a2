name: To the Moon and back
group: Missions
chapter: Far from home
order: 950
description: >-
  All that you have learned, in three burns: out to the Moon, into orbit round it, and home. This
  Moon is nearer and heavier than ours, so the trip takes a minute.
hint: >-
  Burn prograde to meet the Moon, and retrograde as you pass it. To come home, make a long prograde
  burn, timed so that you leave the Moon against the way that it goes.
accuracy: 0.02
warp: 2100
camera: {center: [0, 25000 km], width: 260000 km}
show: [names]
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - {name: Moon, mass: 0.08 Mearth, radius: 2600 km, color: silver, trail: 0, orbit: {around: Earth, a: 70000 km, mean_longitude: 0 deg}}
  - {name: Ship, mass: 0, thrust: 0.09, color: yellow, orbit: {around: Earth, a: 22000 km, mean_longitude: -123.8 deg}}
goals:
  - orbit: {label: Orbit the Moon, around: Moon, above: 200 km, below: 15000 km, hold: 2 h}
  - land: {label: Come home to the Earth, target: Earth, below: 15 km/s, then: true}
limits: {fuel: 5 km/s, time: 3 days}
stars: {fuel: [4.4 km/s, 3.8 km/s]}
solution:
  - {at: 0, thrust: prograde, for: 14070}
  - {at: 29400, thrust: retrograde, for: 8610}
  - {at: 47250, thrust: prograde, for: 17850}
