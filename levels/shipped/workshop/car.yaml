name: Car on hills
group: Workshop
order: 9
description: >-
  A motor turns the rear wheel, and only friction turns that into motion. Lower the torque until the
  car stalls on a hill, ice the road until the wheel spins, or speed up and jump.
mode: earth
friction: 1
bounce: 0.1
warp: 1
camera: {follow: Car, center: [1.5, 1.8], width: 18}
trails: 0
watch: Car
ground:
  - profile: [[3, 0], [10, 1], [16, 0.2], [25, 2], [31, 1.2], [39, 3], [49, 0.4], [55, 1.2], [62, 0]]
    smooth: true
bodies:
  - name: Car
    mass: 120
    color: coral
    position: [0, 0.35]
    shape:
      polygon: [[-1.3, 0], [1.4, 0], [1.4, 0.3], [0.6, 0.42], [0.25, 0.8], [-0.75, 0.8], [-1.05, 0.42], [-1.3, 0.4]]
  - {name: Rear wheel, mass: 15, radius: 0.35, color: silver, position: [-0.85, 0.35]}
  - {name: Front wheel, mass: 15, radius: 0.35, color: silver, position: [0.9, 0.35]}
joints:
  - hinge: {name: Drive, from: Car, to: Rear wheel, motor: {spin: -12, torque: 250}}
  - hinge: {from: Car, to: Front wheel}
sliders:
  - {label: Wheel's spin, sets: Drive.motor.spin, min: -40, max: 40, tooltip: Below 0 it turns clockwise and drives to the right.}
  - {label: Torque, sets: Drive.motor.torque, min: 0, max: 500}
  - {label: Grip, sets: friction, min: 0, max: 1.5}
