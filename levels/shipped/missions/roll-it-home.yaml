name: Roll it home
group: Missions
chapter: Simple machines
order: 350
description: >-
  A ramp turns a fall into a run. The further the ball falls before it leaves, the faster it goes.
hint: >-
  Catch the ball high up, on one ramp that slopes gently down to the right.
mode: earth
bounce: 0.1
friction: 0.6
warp: 1
camera: {center: [-1.3, 2.2], width: 12.8}
trails: {length: 200, duration: 3}
obstacles:
  - ramp: {from: [-0.1, 1.2], to: [0.1, 0.06], thickness: 0.12}
  - ramp: {from: [0.1, 0.06], to: [1.6, 0.06], thickness: 0.12}
  - ramp: {from: [1.6, 0.06], to: [1.8, 1.2], thickness: 0.12}
bodies:
  - {name: Ball, mass: 1, radius: 0.16, color: coral, position: [-3, 4.8]}
kit:
  zone: {center: [-2.5, 3.7], width: 2.6, height: 1.6}
  parts:
    - ramp: {length: 2, count: 2}
goals:
  - enter: {body: Ball, label: Get the ball into the tub, zone: {center: [0.85, 0.5], width: 1.4, height: 0.8}, hold: 0.5}
limits: {time: 6}
stars: {parts: [2, 1]}
solution:
  - place: {part: Ramp, position: [-2.35, 3.9], angle: -20 deg}
