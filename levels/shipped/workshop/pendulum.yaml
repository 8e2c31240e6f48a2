name: Pendulum
group: Workshop
order: 1
description: >-
  Two pendulums, each 1 m long. The gentle one takes 2.01 s for a swing and back, and the wide one
  2.15 s, so they drift out of step. Make the wide one heavier: nothing changes. Then make it longer.
mode: earth
fluid_density: 0
warp: 1
camera: {center: [0.35, 1.1], width: 5.4}
trails: {length: 200, duration: 0.6}
watch: Wide
graph: energy
bodies:
  - {name: Gentle, mass: 1, radius: 6 cm, color: sky, position: [-0.912844, 0.703805]}  # 5 deg out
  - {name: Wide, mass: 1, radius: 6 cm, color: orange, position: [1.266025, 1.2]}  # 60 deg out
joints:
  - rod: {from: [-1, 1.7], to: Gentle, length: 1}
  - rod: {name: Arm, from: [0.4, 1.7], to: Wide, length: 1}
sliders:
  - {label: Length, sets: Arm.length, min: 0.25, max: 1.25, tooltip: A quarter of the length halves the period.}
  - {label: Mass, sets: Wide.mass, min: 0.1, max: 10, log: true, tooltip: The period does not depend on it.}
  - {label: Gravity, sets: gravity, min: 1, max: 25, tooltip: It is 1.62 on the Moon.}
