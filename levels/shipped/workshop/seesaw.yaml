name: Seesaw
group: Workshop
order: 5
description: >-
  10 kg at 2 m from the pivot lifts 30 kg at half a metre, since what counts is mass times distance.
  Make the big crate heavier until it wins. They balance on a level plank at 40 kg.
mode: earth
friction: 0.9
bounce: 0.1
warp: 1
camera: {center: [0, 1], width: 6.4}
trails: 0
ground:
  - polygon: [[-0.3, 0], [0.3, 0], [0, 0.44]]
bodies:
  - {name: Plank, mass: 20, shape: {box: [4.6, 0.08]}, color: tan, position: [0, 0.5]}
  - {name: Small, mass: 10, shape: {box: [0.3, 0.3]}, color: sky, position: [-2, 0.69]}
  - {name: Big, mass: 30, shape: {box: [0.44, 0.44]}, color: orange, position: [0.5, 0.76]}
joints:
  - hinge: {at: [0, 0.5], to: Plank}
sliders:
  - {label: Big crate, sets: Big.mass, min: 5, max: 100}
  - {label: Small crate, sets: Small.mass, min: 1, max: 30}
  - {label: Friction, sets: friction, min: 0, max: 1, tooltip: Below 0.2 the crates slide down the plank.}
