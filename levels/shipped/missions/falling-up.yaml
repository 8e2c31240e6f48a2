name: Falling up
group: Missions
chapter: Contraptions
order: 830
description: >-
  Water pushes a cork up harder than its weight pulls it down, so it rolls along the underside of a
  ramp. But water soon takes away any speed sideways.
hint: >-
  Slope two ramps up to the right, like steps. The first starts over the cork, the second over the
  end of the first, and that one ends under the hole.
mode: earth
fluid_density: 1000
fluid_depth: 5.4
bounce: 0.1
friction: 0.2
warp: 1
camera: {center: [-1.6, 3], width: 15}
trails: {length: 300, duration: 5}
ground:
  - polygon: [[-16, 5.1], [-4.4, 5.1], [-3.6, 4.8], [-2.7, 5.15], [-1.6, 4.85], [-0.5, 5.15], [0.5, 4.75], [0.6, 5.7], [-16, 5.7]]
  - polygon: [[1.9, 4.75], [2.8, 5.15], [3.8, 4.85], [4.8, 5.1], [14, 5.1], [14, 5.7], [1.8, 5.7]]
bodies:
  - {name: Cork, density: 240, radius: 0.2, color: coral, position: [-3, 0.25]}
kit:
  zone: {center: [-0.6, 2.5], width: 6.6, height: 3.6}
  parts:
    - ramp: {length: 2.4, count: 4}
goals:
  - enter: {body: Cork, label: Bring the cork up through the hole, zone: {center: [1.2, 5.4], width: 1.2, height: 0.5}}
limits: {time: 7}
stars: {parts: [3, 2]}
solution:
  - place: {part: Ramp, position: [-2.3, 1.5], angle: 25 deg}
  - place: {part: Ramp, position: [-0.3, 3.3], angle: 25 deg}
