name: Sixfold symmetry
group: Systems
description: >-
  Six copies of three planets weave a flower. Symmetry is a knife-edge: wait, and rounding errors
  alone will grow until it breaks. Turn on symmetry to fling six at once.
G: 1
collisions: none
softening: 0.15
integrator: gauss
warp: 1
camera: {center: [0, 0], width: 25}
trails: {length: 1200, duration: 14}
spawn: {radius: 0.1, density: 3}
bodies:
  - {name: Sun, mass: 40, radius: 0.35, star: true, color: "#ffe2a8", trail: 0}
  - copies:
      around: Sun
      count: 6
      of:
        - {mass: 0.03, radius: 0.09, color: pink, orbit: {around: Sun, periapsis: 1.6, apoapsis: 5.6, mean_anomaly: 180 deg}}
        - {mass: 0.02, radius: 0.08, color: sky, orbit: {around: Sun, periapsis: 2.4, apoapsis: 3.8, periapsis_angle: 30 deg, clockwise: true}}
        - {mass: 0.01, radius: 0.06, color: yellow, orbit: {around: Sun, periapsis: 0.8, apoapsis: 1.9, periapsis_angle: 30 deg}}
