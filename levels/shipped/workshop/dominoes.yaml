name: Dominoes
group: Workshop
order: 7
description: >-
  Each domino frees more energy than it takes to tip the next, so a small ball can fell a slab a
  hundred times its mass. Pause and reset, take the friction away, and see their feet slip.
mode: earth
friction: 0.5
bounce: 0.1
rolling_resistance: 0.15
warp: 1
camera: {center: [0.4, 1.6], width: 10.6}
trails: 0
bodies:
  - {name: Ball, mass: 0.3, radius: 6 cm, color: white, position: [-4.4, 0.4], velocity: [2, 2]}
  - grid:
      name: Domino
      columns: 20
      spacing: 0.28
      position: [-0.96, 0.25]
      shape: {box: [0.07, 0.5], depth: 0.25}
      density: 150
      color: {ramp: [sky, mint, yellow], by: order}
  - {name: Large, density: 150, shape: {box: [0.09, 0.66], depth: 0.33}, color: gold, position: [2, 0.33]}
  - {name: Larger, density: 150, shape: {box: [0.12, 0.86], depth: 0.43}, color: orange, position: [2.4, 0.43]}
  - {name: Huge, density: 150, shape: {box: [0.155, 1.12], depth: 0.56}, color: coral, position: [2.93, 0.56]}
  - {name: Slab, density: 150, shape: {box: [0.2, 1.45], depth: 0.72}, color: pink, position: [3.62, 0.725]}
sliders:
  - {label: Friction, sets: friction, min: 0, max: 1}
  - {label: Ball's speed, sets: Ball.launch.speed, min: 1, max: 8, tooltip: Throws the ball again.}
