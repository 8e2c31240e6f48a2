name: Empty ground
group: Sandboxes
order: 2
description: >-
  Nothing is here yet but the floor and the air. Draw shapes and ramps, join them, and throw balls
  at what you have built.
mode: earth
warp: 1
camera: {center: [0, 1.8], width: 10}
trails: {length: 200, duration: 1.5}
bodies: []
