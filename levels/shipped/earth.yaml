name: Earth
group: Sandboxes
description: >-
  Press, drag and let go to throw a ball. Air holds back the beach ball and hardly touches the
  steel; try to land one in the bucket.
mode: earth
borders: {width: 8, height: 4.5}
warp: 1
trails: {length: 200, duration: 1.5}
obstacles:
  - ramp: {from: [-4, 3.1], to: [-2.3, 2.55], thickness: 0.06}
  - ramp: {from: [2.75, 0.75], to: [2.85, 0], thickness: 0.06}
  - ramp: {from: [3.65, 0.75], to: [3.55, 0], thickness: 0.06}
bodies:
  - {name: Basketball, mass: 0.624, radius: 0.12, bounce: 0.8, color: orange, position: [-3.2, 1.2], velocity: [5.2, 7], spin: 10}
  - {name: Beach ball, mass: 0.141, radius: 0.2, bounce: 0.7, color: pink, position: [3.2, 1.8], velocity: [-6.5, 7.5]}
  - {name: Football, mass: 0.43, radius: 0.11, bounce: 0.75, color: white, position: [1.9, 0.4], velocity: [-2.2, 7.6]}
  - {name: Rubber ball, density: 1100, radius: 0.07, bounce: 0.93, color: mint, position: [-1.4, 3.9], velocity: [1.4, 0]}
  - {name: Bowling ball, mass: 7.2, radius: 0.108, bounce: 0.3, color: violet, position: [-3.8, 3.25], velocity: [0.4, 0]}
  - {name: Steel, density: 7850, radius: 0.06, color: sky, position: [-2.6, 0.3], velocity: [2.4, 8.4]}
