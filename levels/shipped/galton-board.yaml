name: Galton board
group: Balls
description: >-
  At each peg a ball goes left or right by chance, and yet the heap always takes the shape of a
  bell. Reset for a new pour, or drop steel into the funnel and spoil it.
mode: earth
bounce: 0.6
seed: random
borders: {width: 4.62, height: 5.2}
warp: 1
trails: {length: 0, duration: 1}
obstacles:
  # The neck is six balls wide: they arch across a narrower one, and jam.
  - ramp: {from: [-2.31, 4.55], to: [-0.15, 3.55], thickness: 0.04}
  - ramp: {from: [2.31, 4.55], to: [0.15, 3.55], thickness: 0.04}
  - pegs: {position: [0, 3.2], rows: 10, columns: 19, spacing: 0.22, radius: 0.015}
  - ramp: {from: [-2.09, 0], to: [-2.09, 1.4], thickness: 0.02}
  - ramp: {from: [-1.87, 0], to: [-1.87, 1.4], thickness: 0.02}
  - ramp: {from: [-1.65, 0], to: [-1.65, 1.4], thickness: 0.02}
  - ramp: {from: [-1.43, 0], to: [-1.43, 1.4], thickness: 0.02}
  - ramp: {from: [-1.21, 0], to: [-1.21, 1.4], thickness: 0.02}
  - ramp: {from: [-0.99, 0], to: [-0.99, 1.4], thickness: 0.02}
  - ramp: {from: [-0.77, 0], to: [-0.77, 1.4], thickness: 0.02}
  - ramp: {from: [-0.55, 0], to: [-0.55, 1.4], thickness: 0.02}
  - ramp: {from: [-0.33, 0], to: [-0.33, 1.4], thickness: 0.02}
  - ramp: {from: [-0.11, 0], to: [-0.11, 1.4], thickness: 0.02}
  - ramp: {from: [0.11, 0], to: [0.11, 1.4], thickness: 0.02}
  - ramp: {from: [0.33, 0], to: [0.33, 1.4], thickness: 0.02}
  - ramp: {from: [0.55, 0], to: [0.55, 1.4], thickness: 0.02}
  - ramp: {from: [0.77, 0], to: [0.77, 1.4], thickness: 0.02}
  - ramp: {from: [0.99, 0], to: [0.99, 1.4], thickness: 0.02}
  - ramp: {from: [1.21, 0], to: [1.21, 1.4], thickness: 0.02}
  - ramp: {from: [1.43, 0], to: [1.43, 1.4], thickness: 0.02}
  - ramp: {from: [1.65, 0], to: [1.65, 1.4], thickness: 0.02}
  - ramp: {from: [1.87, 0], to: [1.87, 1.4], thickness: 0.02}
  - ramp: {from: [2.09, 0], to: [2.09, 1.4], thickness: 0.02}
bodies:
  - grid:
      columns: 75
      rows: 8
      spacing: 0.056
      jitter: 0.004
      position: [0, 4.8]
      radius: [0.02, 0.023]
      density: 3  # so light that air stops them sideways: each peg is a fresh toss
      color: {ramp: [yellow, orange, pink, violet, sky]}
