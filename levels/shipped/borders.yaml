name: In a box
group: Systems
description: >-
  Nothing leaves and nothing merges: these balls attract each other, and bounce without losing
  energy. Fling a heavy one in to stir them.
G: 1
collisions: bounce
integrator: gauss
borders: {width: 16, height: 9}
seed: 4
warp: 1
trails: {length: 400, duration: 3}
spawn: {radius: 0.25, density: 15}
bodies:
  - random: {count: 12, box: {width: 16, height: 9}, radius: [0.16, 0.42], density: 15, speed: [1, 3]}
