name: Gas
group: Workshop
order: 6
description: >-
  Every molecule starts at the same speed. Within seconds, collisions alone spread the speeds into
  the Maxwell-Boltzmann curve. Turn on gravity to make an atmosphere, or lower the bounce to cool it.
mode: earth
gravity: 0
fluid_density: 0
bounce: 1
friction: 0
borders: {width: 8, height: 4.5}
warp: 1
camera: {center: [2.1, 2.6], width: 12.8}
trails: {length: 400, duration: 6}
graph: speeds
bodies:
  - {name: Marked, mass: 1 g, radius: 2.5 cm, color: orange, position: [0, 2.25], velocity: [1.2, 0.9]}
  - random:
      count: 799
      position: [0, 2.25]
      box: {width: 8, height: 4.5}
      speed: 1.5
      mass: 1 g
      radius: 2.5 cm
      color: sky
sliders:
  - {label: Gravity, sets: gravity, min: 0, max: 3, tooltip: The gas thins out with height.}
  - {label: Bounce, sets: bounce, min: 0.8, max: 1, tooltip: Below 1 the gas cools and clumps.}
