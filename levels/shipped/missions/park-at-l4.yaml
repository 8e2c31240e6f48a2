name: Parking at L4
group: Missions
chapter: Far from home
order: 920
description: >-
  This view turns with the Moon. Sixty degrees ahead of it, the pulls of the Earth and the Moon
  keep a ship in step for free, if it arrives gently.
hint: >-
  It is a Hohmann transfer to the Moon's own orbit. Burn prograde at once, coast,
  and burn prograde again as you near the zone, until you stand still in it.
accuracy: 0.02
warp: 1 day
camera: {follow: center_of_mass, rotate_with: Moon, center: [0, 60000 km], width: 1800000 km}
show: [names]
recenter: true
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, color: "#4f9dff", trail: 0}
  - {name: Moon, mass: 1 Mmoon, radius: 1737.4 km, color: white, trail: 0, orbit: {around: Earth, a: 384400 km}}
  - name: Ship
    mass: 0
    thrust: 0.00055
    color: yellow
    orbit: {around: Earth, a: 200000 km, mean_longitude: -55 deg}
goals:
  - enter:
      label: Stay near L4 for ten days
      zone: {around: Earth, toward: Moon, center: {distance: 384400 km, angle: 60 deg}, radius: 85000 km}
      hold: 10 days
limits: {fuel: 900, time: 80 days}
stars: {fuel: [650, 500]}
solution:
  - {at: 0, thrust: prograde, for: 4.8 days}
  - {at: 9.8 days, thrust: prograde, for: 4.65 days}
