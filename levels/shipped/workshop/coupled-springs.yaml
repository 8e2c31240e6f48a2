name: Coupled springs
group: Workshop
order: 4
description: >-
  Two blocks slide on ice, joined by a weak spring. The orange one hands all its motion to the blue
  one in 7 s, and then takes it back. Stiffen the middle spring, and they trade faster.
mode: earth
fluid_density: 0
friction: 0
warp: 1
camera: {center: [1.15, 1], width: 7.4}
trails: 0
watch: Left
graph: speed
ground:
  - polygon: [[-2.4, 0], [-2.2, 0], [-2.2, 0.7], [-2.4, 0.7]]
  - polygon: [[2.2, 0], [2.4, 0], [2.4, 0.7], [2.2, 0.7]]
bodies:
  - {name: Left, mass: 1, shape: {box: [0.4, 0.4]}, color: orange, position: [-1.2, 0.2]}
  - {name: Right, mass: 1, shape: {box: [0.4, 0.4]}, color: sky, position: [0.8, 0.2]}
joints:
  - spring: {from: [-2.2, 0.2], to: {body: Left, offset: [-0.2, 0]}, stiffness: 20, length: 1.2}
  - spring:
      name: Middle
      from: {body: Left, offset: [0.2, 0]}
      to: {body: Right, offset: [-0.2, 0]}
      stiffness: 2
      length: 1.2
  - spring: {from: [2.2, 0.2], to: {body: Right, offset: [0.2, 0]}, stiffness: 20, length: 1.2}
sliders:
  - {label: Middle stiffness, sets: Middle.stiffness, min: 0, max: 20, tooltip: The outer springs have 20 N/m.}
  - label: Middle damping
    sets: Middle.damping
    min: 0
    max: 2
    tooltip: It takes away all but the motion in which the blocks move together.
  - {label: Blue mass, sets: Right.mass, min: 0.25, max: 4, log: true, tooltip: Out of tune they trade less.}
