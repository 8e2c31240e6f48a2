# G = M = c = 1 for the hole, so its horizon is at 2. The star's Roche limit is at 39.
name: A black hole eats a star
group: Black holes
description: >-
  A star falls too near a black hole, and the tide draws it out into a stream. Half of it spirals in
  at once, and the rest is thrown out in a fan, and falls back lap after lap. Fling a planet past
  the hole, or press D to see the well.
G: 1
c: 1
collisions: shatter
integrator: leapfrog
step: 0.25
softening: 0.1
warp: {start: 60, min: 2, max: 600}
camera: {follow: Black hole, width: 170}
trails: {length: 200, duration: 100}
spawn: {radius: 1, density: 0.00006}
bodies:
  - {name: Black hole, mass: 1, black_hole: true, trail: 0}
  - name: Star
    mass: 0.0003
    radius: 1.07
    star: true
    color: "#ffc266"
    orbit: {around: Black hole, periapsis: 6, apoapsis: 52, periapsis_angle: 20 deg, true_anomaly: -168 deg}
