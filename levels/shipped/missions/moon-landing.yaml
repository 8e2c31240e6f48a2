name: A soft landing
group: Missions
chapter: Far from home
order: 930
description: >-
  The Moon has no air to slow you, and every second of hovering costs fuel. Fall first, and brake
  late.
hint: >-
  Drift and fall until you have lost about half your height. Then hold ↑ to brake, and add ← to
  stop over the pad. If you start to rise, let go.
collisions: halt
step: 0.1  # for a smooth path; the pull alone would allow seconds
steering: fixed
warp: 1
camera: {center: [0, 45], width: 300}
bodies:
  - {name: Moon, mass: 1 Mmoon, radius: 1737.4 km, position: [0, -1737.4 km], pinned: true, color: silver}
  - {name: Lander, mass: 15 t, radius: 1.2, thrust: 3.2, color: gold, position: [-60, 73.7], velocity: [7, 0]}
goals:
  - land:
      label: Land on the pad at under 4 m/s
      target: Moon
      zone: {center: [25, 3], width: 44, height: 8}
      below: 4
limits: {fuel: 80, time: 90}
stars: {fuel: [50, 36]}
solution:
  - {at: 6.35, thrust: up, for: 8.3}
  - {at: 10.2, thrust: left, for: 3.1}
