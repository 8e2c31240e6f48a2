name: Escape
group: Orbits
key: 4
description: >-
  At 5% over escape speed the energy is above zero, so the satellite slows but never returns.
  Zoom out to follow it.
G: 6.674e-11
collisions: halt
warp: {start: 1000, min: 10, max: 50000}
camera: {center: [-25000 km, 25000 km], width: 180000 km}
watch: Satellite
bodies:
  - {name: Earth, mass: 5.972e24 kg, radius: 6371 km, color: "#3f8cff"}
  - {name: Satellite, mass: 1000 kg, color: coral, orbit: {around: Earth, altitude: 400 km, e: 1.205}}
