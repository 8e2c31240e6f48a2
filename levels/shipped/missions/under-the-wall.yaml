name: Under the wall
group: Missions
chapter: Down to earth
order: 220
description: >-
  There is no way over. But water pushes up whatever is lighter than itself, so a wooden ball that
  dives comes back.
hint: Throw hard at the water just in front of the wall. Too steep, and the ball comes up on your own side.
mode: earth
fluid_density: 1000
fluid_depth: 2.4
borders: {width: 8, height: 4.5}
warp: 1
trails: {length: 200, duration: 5}
obstacles:
  - ramp: {from: [0, 4.5], to: [0, 1.75], thickness: 0.14}
bodies:
  - {name: Duck, density: 400, radius: 0.22, color: yellow, position: [3.2, 2.43]}
launcher:
  name: Ball
  zone: {center: [-1.9, 3.5]}
  speed: 16
  mass: 26
  radius: 0.2
  color: tan
  lifetime: 8
  preview: 0.2
goals:
  - enter: {label: Come up beyond the wall, zone: {center: [1.3, 2.4], width: 2, height: 0.6}}
limits: {launches: 5, time: 3 min}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 13, angle: -54 deg}}
