name: Pass it on
group: Missions
chapter: Contraptions
order: 810
description: >-
  A falling domino can topple a larger one, so a small push can grow into a large one.
hint: >-
  Stand a small, a middle and a large domino in a row. Leave each a gap of about half of its
  height to fall across.
mode: earth
friction: 0.6
bounce: 0.1
warp: 1
camera: {center: [-0.6, 1.3], width: 7.2}
trails: 0
bodies:
  - {name: Marble, mass: 0.3, radius: 6 cm, color: white, position: [-2, 1]}
  - {name: First, density: 150, shape: {box: [0.07, 0.5], depth: 0.25}, color: sky, position: [-1.3, 0.25]}
  - {name: Slab, density: 150, shape: {box: [0.2, 1.45], depth: 0.72}, color: pink, position: [0.8, 0.725]}
joints:
  - rope: {from: [-1.4, 1], to: Marble}
kit:
  zone: {center: [-0.28, 0.75], width: 1.9, height: 1.5}
  parts:
    - block: {name: Small domino, count: 2, density: 150, shape: {box: [0.09, 0.66], depth: 0.33}, color: mint}
    - block: {name: Middle domino, count: 2, density: 150, shape: {box: [0.12, 0.86], depth: 0.43}, color: gold}
    - block: {name: Large domino, count: 1, density: 150, shape: {box: [0.155, 1.12], depth: 0.56}, color: orange}
goals:
  - enter: {body: Slab, label: Fell the slab, zone: {center: [1.75, 0.25], width: 1.5, height: 0.5}}
limits: {time: 6}
stars: {parts: [4, 3]}
solution:
  - place: {part: Small domino, position: [-0.92, 0.33]}
  - place: {part: Middle domino, position: [-0.45, 0.43]}
  - place: {part: Large domino, position: [0.12, 0.56]}
