name: Geostationary orbit
group: Orbits
key: 3
description: >-
  At 35,786 km a lap takes a day, so the satellite hangs over one spot on the equator.
  Fling a ball lower down and see it overtake.
G: 6.674e-11
collisions: halt
warp: {start: 10000, min: 10, max: 50000}
camera: {center: [0, 0], width: 200000 km}
watch: Satellite
bodies:
  - {name: Earth, mass: 5.972e24 kg, radius: 6371 km, color: "#3f8cff"}
  - {name: Satellite, mass: 1000 kg, color: orange, orbit: {around: Earth, altitude: 35786 km}}
