name: Ball pit
group: Balls
description: >-
  A thousand balls pour into a pit, with a cannonball on its way. Fling steel into the heap, or
  see how far a beach ball gets.
mode: earth
bounce: 0.7
borders: {width: 8, height: 4.5}
warp: 1
trails: {length: 100, duration: 1}
bodies:
  - grid:
      columns: 37
      rows: 27
      spacing: 0.14
      jitter: 0.004
      position: [1.35, 2.4]
      radius: [0.052, 0.066]
      density: 60
      color: [sky, orange, mint, pink, yellow, violet, coral]
  - {name: Cannonball, mass: 6, radius: 0.24, color: white, position: [-3.6, 1.2], velocity: [5, 6]}
