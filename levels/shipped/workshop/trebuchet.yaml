name: Trebuchet
group: Workshop
order: 10
description: >-
  The falling weight whips the arm round, and the sling lets go when it pulls hard enough. Pause and
  reset, then change the weight or the moment of release. Too early, and the stone flies backward.
mode: earth
friction: 0.3
bounce: 0.2
rolling_resistance: 0.3
warp: 1
camera: {center: [32, 14], width: 84}
trails: {length: 1000, duration: 6}
watch: Stone
bodies:
  - {name: Arm, mass: 30, shape: {box: [6, 0.2]}, color: tan, position: [-1.2, 3.1], angle: 36.8699 deg, trail: 0}
  - {name: Weight, mass: 300, shape: {box: [1, 1]}, color: silver, position: [1.2, 3.7], trail: 0}
  - {name: Stone, mass: 10, radius: 0.25, color: orange, position: [-0.8, 0.25]}
  - grid: {columns: 2, rows: 4, spacing: 1, position: [58, 2], shape: {box: [1, 1]}, mass: 4, color: tan, trail: 0}
joints:
  - hinge: {at: [0, 4], to: Arm}
  - hinge: {at: [1.2, 4.9], from: Arm, to: Weight}
  - rope: {name: Sling, from: {body: Arm, offset: [-3, 0]}, to: Stone, breaks_at: 1200}
sliders:
  - {label: Weight, sets: Weight.mass, min: 250, max: 400, tooltip: The best release is near 4 N for each kilogram.}
  - {label: Release at, sets: Sling.breaks_at, min: 700, max: 1800, tooltip: The pull at which the sling lets go.}
  - {label: Wind, sets: wind, min: -20, max: 20}
