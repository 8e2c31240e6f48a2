name: Skim the black hole
group: Missions
chapter: Long shots
order: 710
description: >-
  Near a black hole, gravity outgrows Newton's law. A close pass whips right round the hole, and one
  a little closer never comes out.
hint: >-
  Use full power, and aim well to one side of the hole. If the probe is swallowed, aim a little
  wider.
warp: 0.00172
camera: {center: [0, -59 km], width: 2156 km}
bodies:
  - {name: the black hole, mass: 10 Msun, black_hole: true, pinned: true}  # GM/c² is 14.77 km
  - ring: {around: the black hole, count: 60, distance: [177 km, 281 km], trail: 0, color: {ramp: [yellow, coral]}}
launcher:
  zone: {center: [-413.5 km, 0]}
  speed: 0.34 c
  color: sky
  lifetime: 20.7 ms
  preview: 2.96 ms
goals:
  - enter: {label: Dive into the inner ring, zone: {inner: 29.5 km, radius: 111 km}}
  - enter: {label: Come out to the outer ring, zone: {inner: 458 km, radius: 502 km}, then: true}
limits: {launches: 4, time: 300 ms}
stars: {launches: [2, 1]}
solution:
  - {at: 0, launch: {speed: 0.34 c, angle: 28 deg}}
