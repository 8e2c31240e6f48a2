name: The long arm
group: Missions
chapter: Simple machines
order: 320
description: >-
  Every point of a turning arm goes round in the same time, so the further it is from the axle, the
  faster it throws.
hint: >-
  Put the motor on the arm, halfway between its middle and its upper end.
mode: earth
bounce: 0.5
friction: 0.3
warp: 1
camera: {center: [-1.3, 2.3], width: 13}
trails: {length: 200, duration: 3}
obstacles:
  - ramp: {from: [2.05, 1.2], to: [2.25, 0.06], thickness: 0.12}
  - ramp: {from: [2.25, 0.06], to: [3.75, 0.06], thickness: 0.12}
  - ramp: {from: [3.75, 0.06], to: [3.95, 1.2], thickness: 0.12}
bodies:
  - {name: Arm, mass: 6, shape: {box: [2.6, 0.14]}, angle: -40 deg, color: tan, position: [-2.6, 3], trail: 0}
  - {name: Ball, mass: 0.15, radius: 0.12, color: white, position: [-1.6, 2.45], bounce: 0.2}
kit:
  zone: {center: [-2.6, 3], radius: 1.4}
  parts:
    - motor: {spin: 3, torque: 5000}
goals:
  - enter: {body: Ball, label: Throw the ball through the hoop, zone: {center: [1.9, 2.7], radius: 0.14}}
  - enter: {body: Ball, label: Land it in the tub, zone: {center: [3, 0.5], width: 1.4, height: 0.8}, hold: 0.5}
limits: {time: 5}
stars: {parts: [1, 1]}
solution:
  - place: {part: Motor, position: [-3.06, 3.386]}
