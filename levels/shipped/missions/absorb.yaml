name: Eat or be eaten
group: Missions
chapter: Far from home
order: 905
description: >-
  When two bodies meet, the heavier takes all. Start with the crumbs and work your way up. Each
  meal slows you down.
hint: >-
  Eat only what is smaller than you: the three to your right, then the one above them, and then go
  left along the top.
G: 0.006  # far stronger than the real one, so that bodies of a few kilograms attract
units: si
steering: fixed
borders: {width: 44, height: 20}
warp: 1
show: [names]
bodies:
  - {name: Blob, mass: 1, radius: 1, thrust: 0.9, color: mint, position: [-9, -5]}
  - {name: Crumb, mass: 0.5, radius: 0.79, face: rock, color: sky, position: [-3, -5.3]}
  - {name: Pebble, mass: 1.2, radius: 1.06, face: ice, color: sky, position: [3, -4.7]}
  - {name: Rock, mass: 2.2, radius: 1.3, face: rock, color: violet, position: [10, -5]}
  - {name: Boulder, mass: 4.2, radius: 1.61, face: desert, color: pink, position: [12, 4]}
  - {name: Moon, mass: 8, radius: 2, face: rock, color: orange, position: [0, 3]}
  - {name: Giant, mass: 15, radius: 2.47, face: giant, color: coral, position: [-15, 2]}
goals:
  - grow: {label: Absorb everything, mass: 32}
limits: {fuel: 60, time: 120}
stars: {time: [45, 28]}
solution:
  - {at: 0, thrust: right, for: 3.15}
  - {at: 4.85, thrust: right, for: 4.6}
  - {at: 10, thrust: up, for: 3}
  - {at: 12.3, thrust: left, for: 9}
