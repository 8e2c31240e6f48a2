name: Give me a lever
group: Missions
chapter: Simple machines
order: 340
description: >-
  A weight of 40 kg lifts a safe of 100 kg if it has the longer arm. But what a lever gains in
  force, it loses in distance.
hint: >-
  Put the weight at the far end, with an arm three and a half times as long as the safe's. Nearer
  the safe, the hinge lifts it too little; further away, too slowly or not at all.
mode: earth
bounce: 0.1
friction: 0.9
warp: 1
camera: {center: [-1.1, 2], width: 11}
trails: 0
bodies:
  - {name: Plank, mass: 4, shape: {box: [5.6, 0.14]}, color: tan, position: [0, 2]}
  - {name: Safe, mass: 100, shape: {box: [0.8, 0.8]}, color: silver, position: [-2.4, 2.47]}
ground:
  - polygon: [[-2.9, 0], [-2.2, 0], [-2.2, 1.93], [-2.9, 1.93]]
joints:
  - weld: {from: Plank, to: Safe}
kit:
  zone: {center: [0.5, 2.25], width: 4.8, height: 0.9}
  parts:
    - hinge: {}
    - block: {name: Weight, mass: 40, shape: {box: [0.6, 0.4]}, color: orange}
goals:
  - enter: {body: Safe, label: Lift the safe into the green zone, zone: {center: [-2, 3.4], width: 1.8, height: 1.1}, hold: 0.5}
limits: {time: 6}
stars: {time: [2, 1.7]}
solution:
  - place: {part: Hinge, position: [-1.35, 2]}
  - place: {part: Weight, position: [2.4, 2.27]}
