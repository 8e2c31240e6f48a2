# G = M = c = 1 for the hole, so its horizon is at 2. The star's Roche limit is at 39.
name: A black hole eats a star
group: Black holes
description: >-
  A star falls too near a black hole, and the tide draws it out into a stream. Some of it plunges in
  at once, and the rest swings out and rains back, lap after lap. Fling another star past the hole,
  or press D to see the well.
G: 1
c: 1
collisions: shatter
integrator: leapfrog
step: 0.25
softening: 0.2
warp: {start: 60, min: 2, max: 600}
camera: {follow: Black hole, width: 230}
trails: {length: 200, duration: 100}
spawn: {radius: 1.6, density: 0.00006}
bodies:
  - {name: Black hole, mass: 1, black_hole: true, trail: 0}
  - name: Star
    mass: 0.002
    radius: 2
    star: true
    color: "#ffc266"
    orbit: {around: Black hole, periapsis: 7, apoapsis: 75, periapsis_angle: 20 deg, true_anomaly: -158 deg}
