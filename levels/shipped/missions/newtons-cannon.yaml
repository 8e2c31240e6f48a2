name: Newton's cannon
group: Missions
chapter: Wrecking crew
order: 450
description: >-
  Fire level from a very tall tower. The faster the ball, the farther it falls, until the ground
  curves away as fast as it drops.
hint: >-
  Drag straight to the right, gently for the island and then hard, to miss the Earth altogether.
warp: 900
camera: {center: [0, -900 km], width: 48000 km}
bodies:
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, pinned: true, color: "#3f8cff"}
launcher:
  name: Ball
  zone: {around: Earth, center: [0, 8371 km]}
  speed: 8.4 km/s
  radius: 130 km
  lifetime: 4 h
  preview: 20 min
goals:
  - hit:
      label: Hit the island
      target: Earth
      zone: {center: {distance: 6371 km, angle: 42 deg}, radius: 1600 km}
  - orbit: {label: Fall all the way around, around: Earth, hold: 100 min}
limits: {launches: 12, time: 2 days}
stars: {launches: [4, 2]}
solution:
  - {at: 0, launch: [4.7 km/s, 0]}
  - {at: 40 min, launch: [7.1 km/s, 0]}
