name: Mars
group: Sandboxes
description: >-
  Gravity is 38% of Earth's and there is almost no air, so the beach ball flies the same tall arc
  as the steel. Throw gently, or you will hit the ceiling.
mode: earth
gravity: 3.71
fluid_density: 0.02
borders: {width: 8, height: 4.5}
warp: 1
trails: {length: 200, duration: 3}
obstacles:
  - ramp: {from: [-4, 0.7], to: [-2.8, 0], thickness: 0.06}
  - ramp: {from: [4, 0.7], to: [2.8, 0], thickness: 0.06}
bodies:
  - {name: Beach ball, mass: 0.141, radius: 0.2, bounce: 0.7, color: pink, position: [-3.3, 0.9], velocity: [1.7, 4.7]}
  - {name: Steel, density: 7850, radius: 0.06, bounce: 0.7, color: sky, position: [-2.7, 0.9], velocity: [1.7, 4.7]}
  - {name: Basketball, mass: 0.624, radius: 0.12, bounce: 0.8, color: orange, position: [3.3, 0.8], velocity: [-2.3, 3.6]}
  - {name: Rubber ball, density: 1100, radius: 0.07, bounce: 0.93, color: mint, position: [2.6, 3.8], velocity: [-0.7, 0]}
  - {name: Boulder, density: 2900, radius: 0.24, bounce: 0.25, color: coral, position: [3.6, 2.2], velocity: [-0.2, 0]}
