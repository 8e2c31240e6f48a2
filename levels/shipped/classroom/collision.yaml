name: Collision on ice
group: Classroom
order: 3
description: >-
  A ball of 2 kg slides into one of 1 kg. They keep their momentum at any bounce, but their energy
  only at 1. Move a slider, and click Run again.
mode: earth
fluid_density: 0
bounce: 1
friction: 0
warp: 1
camera: {center: [1, 1.2], width: 12}
trails: 0
watch: B
graph: momentum
show: [names, velocities]
bodies:
  - {name: A, mass: 2, radius: 0.25, color: orange, position: [-2, 0.25], velocity: [0.75, 0]}
  - {name: B, mass: 1, radius: 0.25, color: sky, position: [0, 0.25]}
sliders:
  - {label: Bounce, sets: bounce, min: 0, max: 1, tooltip: The speed of parting over that of approach.}
  - {label: Mass of A, sets: A.mass, min: 0.25, max: 5, tooltip: At 1 kg it stops dead.}
