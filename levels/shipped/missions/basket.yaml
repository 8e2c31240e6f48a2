name: A basket against the air
group: Missions
chapter: Down to earth
order: 210
description: >-
  Air soon robs a beach ball of its speed, so it climbs on a slant and drops almost straight down.
hint: Throw much harder than looks right, at about 45°. The ball stalls above the basket and falls in.
mode: earth
borders: {width: 12, height: 6.75}
warp: 1
trails: {length: 200, duration: 3}
obstacles:
  - ramp: {from: [-0.5, 0], to: [-0.5, 3.2], thickness: 0.14}
  - ramp: {from: [1.75, 2.2], to: [2, 1.3], thickness: 0.07}
  - ramp: {from: [3.25, 2.2], to: [3, 1.3], thickness: 0.07}
  - ramp: {from: [2, 1.3], to: [3, 1.3], thickness: 0.07}
  - ramp: {from: [2.5, 1.3], to: [2.5, 0], thickness: 0.1}
bodies:
  - {name: Basketball, mass: 0.624, radius: 0.12, color: orange, position: [4.8, 0.12]}
launcher:
  name: Beach ball
  zone: {center: [-4.8, 1]}
  speed: 28
  mass: 0.141
  radius: 0.2
  color: pink
  lifetime: 5
  preview: 0.25
goals:
  - enter: {label: Sink the ball in the basket, zone: {center: [2.5, 1.7], width: 1, height: 0.7}, hold: 0.6}
limits: {launches: 5, time: 3 min}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 24, angle: 45 deg}}
