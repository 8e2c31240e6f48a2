name: Bounce house
group: Missions
chapter: Contraptions
order: 840
description: >-
  A ball leaves a trampoline at the angle at which it came, as light leaves a mirror.
hint: >-
  Tilt one trampoline by 10° under the ball, and lay another flat where the ball comes down.
mode: earth
bounce: 0.9
friction: 0
warp: 1
camera: {center: [-1.4, 2.7], width: 14}
trails: {length: 300, duration: 4}
ground:
  - polygon: [[-0.6, 0], [0, 0], [-0.15, 2.8], [-0.45, 2.8]]
bodies:
  - {name: Ball, mass: 1, radius: 0.15, color: coral, position: [-3.2, 5.8]}
kit:
  zone: {center: [0, 1.3], width: 8.6, height: 1.6}
  parts:
    - ramp: {name: Trampoline, length: 1.8, count: 3, bounce: 1, color: mint}
goals:
  - enter: {body: Ball, label: Through the first hoop, zone: {center: [-0.9, 4.3], radius: 0.5}}
  - enter: {body: Ball, label: Then through the second, zone: {center: [2.75, 3.65], radius: 0.5}, then: true}
  - avoid: {body: Ball, zone: {center: [0, 0.2], width: 9.6, height: 0.4}, label: Stay off the floor}
limits: {time: 6}
stars: {parts: [3, 2]}
solution:
  - place: {part: Trampoline, position: [-3.2, 1.2], angle: -10 deg}
  - place: {part: Trampoline, position: [1.2, 1.2]}
