name: Newton's cradle
group: Workshop
order: 3
description: >-
  One ball comes in, and just one goes out, since only that keeps both the momentum and the energy.
  Double the first ball's mass, or lower the bounce until all five swing together.
mode: earth
fluid_density: 0
bounce: 1
friction: 0
warp: 1
camera: {center: [0, 0.85], width: 3.8}
trails: {length: 100, duration: 0.4}
bodies:
  - {name: First, mass: 1, radius: 0.1, color: orange, position: [-1, 0.7]}
  - grid: {name: Ball, columns: 3, spacing: 0.2, position: [0, 0.5], mass: 1, radius: 0.1, color: silver}
  - {name: Last, mass: 1, radius: 0.1, color: sky, position: [0.4, 0.5]}
joints:
  - rope: {from: [-0.4, 1.5], to: First}
  - rope: {from: [-0.2, 1.5], to: Ball 1}
  - rope: {from: [0, 1.5], to: Ball 2}
  - rope: {from: [0.2, 1.5], to: Ball 3}
  - rope: {from: [0.4, 1.5], to: Last}
sliders:
  - {label: Bounce, sets: bounce, min: 0, max: 1, tooltip: Below 1 each impact loses energy.}
  - {label: First ball's mass, sets: First.mass, min: 0.25, max: 4, log: true}
