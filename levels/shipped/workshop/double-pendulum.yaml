name: Double pendulum
group: Workshop
order: 2
description: >-
  These twins start one millimetre apart. They move as one for some seconds, and then never again:
  that is chaos. Reset, and lower gravity to watch them part in slow motion.
mode: earth
fluid_density: 0
warp: 1
camera: {center: [0.3, 2.6], width: 11.5}
trails: {length: 600, duration: 2.5}
bodies:
  - {name: Left elbow, mass: 1, radius: 7 cm, color: white, position: [-1.4, 2.9], trail: 0}
  - {name: Left tip, mass: 1, radius: 7 cm, color: sky, position: [-0.8, 3.7]}
  - {name: Right elbow, mass: 1, radius: 7 cm, color: white, position: [3, 2.9], trail: 0}
  - {name: Right tip, mass: 1, radius: 7 cm, color: orange, position: [3.6008, 3.6994]}
joints:
  - rod: {from: [-2.2, 2.3], to: Left elbow}
  - rod: {from: Left elbow, to: Left tip}
  - rod: {from: [2.2, 2.3], to: Right elbow}
  - rod: {from: Right elbow, to: Right tip}
sliders:
  - {label: Gravity, sets: gravity, min: 0, max: 25}
