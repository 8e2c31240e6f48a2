name: Over the poles
group: Missions
chapter: Fine flying
order: 620
description: >-
  Turning an orbit costs as much as the ship is fast. There is fuel for a right angle only at the
  far end, where it crawls.
hint: >-
  Coast until you are nearly at your farthest from the Earth. Then burn normal until the tilt is
  90°.
accuracy: 0.02
warp: 1200
camera: {center: [-4000 km, 0], width: 145000 km, elevation: 24 deg, azimuth: 35 deg}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
  - name: Ship
    mass: 0
    thrust: 0.62
    color: yellow
    orbit: {around: Earth, periapsis: 8500 km, apoapsis: 30000 km, true_anomaly: 60 deg}
goals:
  - orbit: {label: Orbit over both poles, around: Earth, above: 500 km, below: 25000 km, inclination: 90 deg, within: 9 deg, hold: 1 h}
limits: {fuel: 5.5 km/s, time: 19 h}
stars: {fuel: [4.9 km/s, 4.3 km/s]}
solution:
  - {at: 9000, thrust: normal, for: 6300}
