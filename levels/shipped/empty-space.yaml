name: Empty space
group: Sandboxes
order: 1
description: >-
  Nothing is here yet. Choose Star and click to place a sun, and then give it planets with Fling or
  Orbit.
G: 1
warp: {start: 1, min: 0.01, max: 100}
camera: {center: [0, 0], width: 27}
trails: {length: 600, duration: 7}
bodies: []
