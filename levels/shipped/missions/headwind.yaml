name: Into the wind
group: Missions
chapter: Down to earth
order: 240
description: >-
  Air pushes a ball towards the speed of the wind. Throw a light one into a gale, and it comes back.
hint: >-
  Throw hard into the wind, just clear of the roof. It turns the ball round and carries it over.
mode: earth
wind: [-8, 0]
bounce: 0.3
warp: 1
camera: {center: [-1.4, 3], width: 15}
trails: {length: 200, duration: 4}
obstacles:
  - ramp: {from: [0.6, 0], to: [0.6, 3], thickness: 0.14}
  - ramp: {from: [0.6, 3], to: [2, 3], thickness: 0.14}
  - ramp: {from: [-3, 1.9], to: [-2.8, 0.06], thickness: 0.12}
  - ramp: {from: [-2.8, 0.06], to: [-1.2, 0.06], thickness: 0.12}
  - ramp: {from: [-1.2, 0.06], to: [-1, 1.2], thickness: 0.12}
bodies:
  - {name: Crate, mass: 30, shape: {box: [0.7, 0.7]}, color: tan, position: [4.4, 0.35], pinned: true}
launcher:
  name: Beach ball
  zone: {center: [1.4, 1]}
  speed: 26
  mass: 0.141
  radius: 0.2
  color: pink
  lifetime: 5
  preview: 0.25
goals:
  - enter: {label: Land in the tub behind you, zone: {center: [-2, 0.5], width: 1.4, height: 0.8}, hold: 0.5}
limits: {launches: 5, time: 3 min}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 20.8, angle: 46 deg}}
