name: Three gates
group: Missions
chapter: First throws
order: 130
description: >-
  Every closed orbit is an ellipse, with the Sun at one focus. One throw fixes all of it: find the
  one that threads three gates.
hint: >-
  The comet starts at its farthest from the Sun. Throw it square to the Sun, and slowly, so that it
  falls close round the back.
warp: 60 days
camera: {center: [-0.7 AU, 0], width: 8 AU}
bodies:
  - {name: Sun, mass: 1 Msun, radius: 0.13 AU, pinned: true, star: true, color: gold}
launcher:
  name: Comet
  zone: {center: [-2.2 AU, 0]}
  speed: 21 km/s
  radius: 0.03 AU
  color: sky
  lifetime: 2.2 years
  preview: 190 days
goals:
  - enter: {label: Pass the lower gate, zone: {center: [-0.7 AU, -1.33 AU], radius: 0.26 AU}}
  - enter: {label: Then the gate behind the Sun, zone: {center: [0.8 AU, 0], radius: 0.26 AU}, then: true}
  - enter: {label: Then the upper gate, zone: {center: [-0.7 AU, 1.33 AU], radius: 0.26 AU}, then: true}
limits: {launches: 8, time: 40 years}
stars: {launches: [3, 1]}
solution:
  - {at: 0, launch: {speed: 14.67 km/s, angle: -90 deg}}
