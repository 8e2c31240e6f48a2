name: Elliptical orbit
group: Orbits
key: 2
description: >-
  The same start with 26% more speed gives an ellipse. Watch the satellite hurry past the Earth
  and linger far away, while its energy stays the same.
G: 6.674e-11
collisions: halt
warp: {start: 2000, min: 10, max: 50000}
camera: {center: [-10150 km, 0], width: 66000 km}
watch: Satellite
bodies:
  - {name: Earth, mass: 5.972e24 kg, radius: 6371 km, color: "#3f8cff"}
  - {name: Satellite, mass: 1000 kg, color: mint, orbit: {around: Earth, altitude: 400 km, e: 0.6}}
