name: Galileo's drop
group: Balls
description: >-
  Four balls of one size leave the tower together. Iron is thirteen times as heavy as wood, yet
  they land almost as one; only air holds the others back. Reset, and race them with yours.
mode: earth
bounce: 0.4
borders: {width: 24, height: 13.5}
warp: 0.5
trails: {length: 200, duration: 2}
show: names
obstacles:
  - ramp: {from: [-7.6, 0], to: [-6.8, 11.4], thickness: 0.16}
  - ramp: {from: [-4.8, 0], to: [-4.01, 11.2], thickness: 0.16}
  - ramp: {from: [-7.1, 11.42], to: [-3.5, 11.17], thickness: 0.2}
  - ramp: {from: [-7.15, 9.22], to: [-3.96, 9], thickness: 0.12}
  - ramp: {from: [-7.31, 6.92], to: [-4.12, 6.7], thickness: 0.12}
  - ramp: {from: [-7.47, 4.62], to: [-4.28, 4.4], thickness: 0.12}
  - ramp: {from: [-7.63, 2.32], to: [-4.44, 2.1], thickness: 0.12}
bodies:
  - {name: Iron, density: 7870, radius: 0.3, color: sky, position: [-2.5, 12]}
  - {name: Wood, density: 600, radius: 0.3, color: orange, position: [0, 12]}
  - {name: Foam, density: 15, radius: 0.3, color: mint, position: [2.5, 12]}
  - {name: Beach ball, mass: 0.36, radius: 0.3, color: pink, position: [5, 12]}
