name: Swing across
group: Missions
chapter: Simple machines
order: 330
description: >-
  A pendulum swings on a circle about its hook, and climbs as high as it began.
hint: >-
  Hook the rope high over the middle of the gorge. Lower down, it lets the ball hit the rock.
mode: earth
bounce: 0.2
friction: 0.4
warp: 1
camera: {center: [-1.6, 3.1], width: 16}
trails: {length: 200, duration: 3}
ground:
  - polygon: [[-4.4, 0], [-3.3, 0], [-3.6, 2], [-3.45, 3], [-4.4, 3]]
  - polygon: [[-0.9, 0], [0.9, 0], [0.3, 1], [0, 1.55], [-0.4, 0.8]]
  - polygon: [[3.3, 0], [4.4, 0], [4.4, 4.6], [2.6, 4.6], [2.6, 4.4], [3.8, 4.1]]
bodies:
  - {name: Ball, mass: 20, radius: 0.22, color: silver, position: [-3.1, 3.4]}
  - {name: Bell, mass: 3, shape: {polygon: [[-0.24, -0.2], [0.24, -0.2], [0.15, -0.05], [0.11, 0.16], [0, 0.22], [-0.11, 0.16], [-0.15, -0.05]]}, color: gold, position: [3.1, 3.2], trail: 0}
joints:
  - rope: {from: [3.1, 4.27], to: {body: Bell, at: [3.1, 3.4]}}
kit:
  zone: {center: [-0.4, 5.3], width: 5.6, height: 2}
  parts:
    - rope: {}
goals:
  - hit: {body: Ball, target: Bell, label: Ring the bell}
  - avoid: {body: Ball, zone: {center: [0, 0.3], width: 6.6, height: 0.6}, label: Stay out of the gorge}
limits: {time: 5}
stars: {parts: [1, 1]}
solution:
  - place: {part: Rope, position: [-3.1, 3.4], to: [0, 6.05]}
