name: Skim the black hole
group: Missions
order: 13
description: >-
  Near a black hole, gravity outgrows Newton's law. A close pass whips right round the hole, and one
  a little closer never comes out.
hint: >-
  Use full power, and aim about 28° to one side of the hole. If the probe is swallowed, aim a
  little wider.
G: 1
c: 1
warp: 35
camera: {center: [0, -4], width: 146}
bodies:
  - {name: the black hole, mass: 1, black_hole: true, pinned: true}
  - ring: {around: the black hole, count: 60, distance: [12, 19], trail: 0, color: {ramp: [yellow, coral]}}
launcher:
  zone: {center: [-28, 0]}
  speed: 0.34
  color: sky
  lifetime: 420
  preview: 60
goals:
  - enter: {label: Dive into the inner ring, zone: {inner: 2, radius: 7.5}}
  - enter: {label: Come out to the outer ring, zone: {inner: 31, radius: 34}, then: true}
limits: {launches: 4, time: 6000}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 0.34, angle: 28 deg}}
