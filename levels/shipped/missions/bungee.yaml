name: Bungee egg
group: Missions
chapter: Simple machines
order: 310
description: >-
  A spring stops a fall when it has stored all the energy of the drop. That is much lower than where
  it would hold the weight at rest.
hint: >-
  Hook the spring a little under halfway up the zone, above the green ring.
mode: earth
warp: 1
camera: {center: [-1.5, 3.3], width: 17}
trails: {length: 200, duration: 3}
bodies:
  - {name: Egg, mass: 1, radius: 0.18, color: white, position: [-1.5, 4.5]}
ground:
  - polygon: [[-4.2, 0], [-2.2, 0], [-2.5, 2.4], [-1.9, 4.2], [-4.2, 4.2]]
kit:
  zone: {center: [-1, 5.85], width: 6, height: 1.7}
  parts:
    - spring: {stiffness: 8, length: 2.5}
goals:
  - enter: {body: Egg, label: Dip the egg into the ring, zone: {center: [0.3, 0.75], radius: 0.2}}
  - avoid: {body: Egg, zone: {center: [1, 0.15], width: 6.4, height: 0.3}, label: Do not break it}
limits: {time: 2.5}
stars: {parts: [1, 1]}
solution:
  - place: {part: Spring, position: [-1.5, 4.5], to: [0.45, 5.75]}
