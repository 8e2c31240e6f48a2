name: Low Earth orbit
group: Orbits
key: 1
description: >-
  A satellite 400 km up, like the space station, falls around the Earth in 92 minutes.
  Press + to speed time up.
G: 6.674e-11
collisions: halt
warp: {start: 500, min: 10, max: 50000}
camera: {center: [0, 0], width: 32000 km}
watch: Satellite
bodies:
  - {name: Earth, mass: 5.972e24 kg, radius: 6371 km, color: "#3f8cff"}
  - {name: Satellite, mass: 1000 kg, color: yellow, orbit: {around: Earth, altitude: 400 km}}
