name: Block on a slope
group: Classroom
order: 2
description: >-
  On this slope of 30°, the second light gate is four times as far as the first, and is reached in
  twice the time. Move a slider, and click Run again.
mode: earth
fluid_density: 0
bounce: 0
friction: 0.3
warp: 1
camera: {center: [2.9, 1.5], width: 12}
watch: Block
graph: speed
show: [names]
ground:
  - polygon: [[0, 0], [5.196152, 0], [0, 3]]
bodies:
  - {name: Block, mass: 2, color: orange, shape: {box: [0.4, 0.2]}, position: [0.39641, 2.886603], angle: -30 deg}
  - {name: Gate 1, sensor: true, pinned: true, color: mint, shape: {box: [0.02, 0.5]}, position: [1.519301, 2.411506], angle: -30 deg}
  - {name: Gate 2, sensor: true, pinned: true, color: mint, shape: {box: [0.02, 0.5]}, position: [4.117377, 0.911506], angle: -30 deg}
sliders:
  - {label: Friction, sets: friction, min: 0, max: 0.8, tooltip: Above tan 30° = 0.577 the block stays put.}
  - {label: Mass, sets: Block.mass, min: 0.5, max: 10, tooltip: The acceleration does not depend on it.}
