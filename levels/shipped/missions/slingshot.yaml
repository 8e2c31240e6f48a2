name: The slingshot
group: Missions
chapter: Long shots
order: 720
description: >-
  No launch is fast enough to leave this system. Pass close behind the giant, and it will drag the
  probe along and fling it out.
hint: >-
  Start the clock, and wait until the giant is below and left of the Sun. Then launch at full power,
  down and a little left, to cross its path just after it has gone by.
warp: 230 days
camera: {center: [0, -1.25 AU], width: 42 AU}
show: [names, orbits]
bodies:
  - {name: Sun, mass: 1 Msun, radius: 0.55 AU, pinned: true, star: true, color: gold}
  - {name: Giant, mass: 0.04 Msun, radius: 0.225 AU, color: orange, orbit: {around: Sun, a: 5 AU, mean_longitude: -225 deg}}
launcher:
  zone: {center: [-2 AU, 0]}
  speed: 25.43 km/s
  radius: 0.075 AU
  lifetime: 11.3 years
  preview: 3.15 years
goals:
  - enter: {label: Reach the outer ring, zone: {inner: 9 AU, radius: 9.75 AU}}
limits: {launches: 4, time: 75 years}
stars: {launches: [2, 1]}
solution:
  - {at: 1019 days, launch: {speed: 25.43 km/s, angle: -116 deg}}
