name: A bank shot on Mars
group: Missions
chapter: Down to earth
order: 230
description: >-
  A roof shuts out every direct throw. In Mars's weak gravity and thin air a ball keeps its pace,
  so come in by the back wall.
hint: Lob the ball over the roof so that it meets the right wall on its way down.
mode: earth
gravity: 3.71
fluid_density: 0.02
bounce: 0.7
borders: {width: 12, height: 6.75}
warp: 1
trails: {length: 200, duration: 4}
obstacles:
  - ramp: {from: [2.2, 0], to: [2.2, 3.1], thickness: 0.12}
  - ramp: {from: [2.2, 3.1], to: [4.4, 3.1], thickness: 0.12}
  - ramp: {from: [4.4, 0], to: [4.4, 0.7], thickness: 0.12}
  - ramp: {from: [4.4, 0.7], to: [6, 1.5], thickness: 0.12}
bodies:
  - {name: Boulder, density: 2900, radius: 0.3, bounce: 0.2, color: coral, position: [-0.8, 0.3]}
launcher:
  name: Ball
  zone: {center: [-4.8, 1]}
  speed: 9.3
  mass: 0.624
  radius: 0.14
  color: orange
  lifetime: 9
  preview: 0.8
goals:
  - hit: {label: Bounce off the back wall, zone: {center: [5.85, 4], width: 0.3, height: 4.6}}
  - enter: {label: Drop into the bin, zone: {center: [3.3, 0.35], width: 2.1, height: 0.7}, then: true}
limits: {launches: 5, time: 3 min}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 7.05, angle: 54 deg}}
