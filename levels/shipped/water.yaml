name: Water
group: Sandboxes
description: >-
  Each ball sinks until it displaces its own weight: the beach ball barely wets itself, ice shows
  only its tip, and steel goes to the bottom. Throw steel at the floaters.
mode: earth
fluid_density: 1000
fluid_depth: 2.4
borders: {width: 8, height: 4.5}
warp: 1
trails: {length: 200, duration: 2}
bodies:
  - {name: Beach ball, mass: 0.141, radius: 0.2, color: pink, position: [-3, 0.3]}
  - {name: Basketball, mass: 0.624, radius: 0.12, color: orange, position: [-3.5, 3], velocity: [2.2, 4]}
  - {name: Cork, density: 240, radius: 0.16, color: yellow, position: [-0.7, 0.2]}
  - {name: Wood, density: 600, radius: 0.2, color: tan, position: [-0.9, 3.5], velocity: [1.2, 3]}
  - {name: Ice, density: 917, radius: 0.26, color: white, position: [1.6, 4.1]}
  - {name: Rubber, density: 1100, radius: 0.14, color: mint, position: [3.6, 3.2], velocity: [-1.1, 3.5]}
  - {name: Steel, density: 7850, radius: 0.12, color: violet, position: [3.2, 2.9], velocity: [-4.6, 4.8]}
  - random: {count: 14, position: [0, 0.5], box: {width: 7.6, height: 0.9}, radius: [0.03, 0.06], density: 900, color: sky, trail: 0}
