name: The slingshot
group: Missions
order: 11
description: >-
  No launch is fast enough to leave this system. Pass close behind the giant, and it will drag the
  probe along and fling it out.
hint: >-
  Start the clock, and wait until the giant is below and left of the Sun. Then launch at full power,
  down and a little left, to cross its path just after it has gone by.
G: 1
warp: 1
camera: {center: [0, -5], width: 168}
show: [names, orbits]
bodies:
  - {name: Sun, mass: 1000, radius: 2.2, pinned: true, star: true, color: gold}
  - {name: Giant, mass: 40, radius: 0.9, color: orange, orbit: {around: Sun, a: 20, mean_longitude: -200 deg}}
launcher:
  zone: {center: [-8, 0]}
  speed: 13.5
  radius: 0.3
  lifetime: 18
  preview: 5
goals:
  - enter: {label: Reach the outer ring, zone: {inner: 36, radius: 39}}
limits: {launches: 4, time: 120}
stars: {launches: [2, 1]}
solution:
  - {at: 3.2, launch: {speed: 13.5, angle: -116 deg}}
