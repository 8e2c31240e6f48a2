name: Hold the bridge
group: Missions
chapter: Contraptions
order: 820
description: >-
  A rope can only pull along itself. The flatter it runs, or the nearer the hinge it holds, the
  harder it must pull, and these ropes snap at 2.3 kN.
hint: >-
  One rope will do, if it holds the deck's far end from the top right of the zone.
mode: earth
friction: 1
bounce: 0.1
warp: 1
camera: {center: [-1.6, 3], width: 16}
trails: 0
ground:
  - polygon: [[-30, 0], [-1.9, 0], [-2.3, 1.2], [-2.1, 2], [-30, 2]]
  - polygon: [[30, 0], [30, 1.97], [2.1, 1.97], [2.3, 1.2], [1.9, 0]]
  - polygon: [[-30, 3.4], [-9, 3.6], [-5.6, 3.9], [-5.1, 5.2], [-4, 5.9], [-1.2, 5.9], [-0.6, 6.6], [-1, 9], [-30, 9]]
bodies:
  - {name: Deck, mass: 40, shape: {box: [4.1, 0.16]}, color: tan, position: [0, 1.92]}
  - name: Truck
    mass: 120
    color: coral
    position: [-3.7, 2.3]
    shape:
      polygon: [[-0.9, 0], [0.9, 0], [0.9, 0.3], [0.65, 0.65], [0.25, 0.65], [0.25, 0.3], [-0.9, 0.3]]
  - {name: Rear wheel, mass: 15, radius: 0.3, color: silver, position: [-4.25, 2.3]}
  - {name: Front wheel, mass: 15, radius: 0.3, color: silver, position: [-3.15, 2.3]}
joints:
  - hinge: {at: [-1.97, 1.92], to: Deck}
  - hinge: {from: Truck, to: Rear wheel, motor: {spin: -8, torque: 100}}
  - hinge: {from: Truck, to: Front wheel, motor: {spin: -8, torque: 100}}
kit:
  zone: {center: [-3.2, 4.6], width: 3.6, height: 2.4}
  parts:
    - rope: {count: 3, breaks_at: 2.3 kN}
goals:
  - enter: {body: Truck, label: Get the truck across, zone: {center: [4.2, 2.6], width: 1.6, height: 1.2}}
  - avoid: {body: Truck, zone: {center: [0, 0.55], width: 4, height: 1.1}, label: Stay out of the gorge}
limits: {time: 7}
stars: {parts: [2, 1]}
solution:
  - place: {part: Rope, position: [1.8, 1.92], to: [-1.7, 5.5]}
