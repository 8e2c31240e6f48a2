name: The big drift
group: Missions
chapter: Endless
order: 100000
description: >-
  Swallow the blue and flee the red. You shrink unless you eat. To start, hold the mouse button
  where you want to go, or an arrow key.
G: 1.6
seed: random
dimensions: 2
accuracy: 0.1  # nothing orbits for long here
warp: {start: 1, min: 1, max: 1}
camera: {follow: You, width: 73}
systems: [endless]
bodies:
  - {name: You, mass: 1, radius: 1, color: mint, trail: 0, components: {"gravbox:Forager": {}}}
  # The first meals and the first threat. The game adds the rest.
  - {mass: 0.216, radius: 0.6, position: [7, 2], color: sky, trail: 0}
  - {mass: 0.125, radius: 0.5, position: [-6, -5], color: sky, trail: 0}
  - {mass: 0.343, radius: 0.7, position: [-13, 6], color: sky, trail: 0}
  - {mass: 5.832, radius: 1.8, position: [27, -9], color: coral, trail: 0}
