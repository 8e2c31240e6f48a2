name: Sandbox
group: Sandboxes
description: >-
  Press, drag and let go to fling a ball. Everything pulls on everything, and when two touch,
  the heavier swallows the lighter.
G: 1
c: 14  # slow, so that a black hole half as heavy as the Sun is large enough to see
roche_factor: 0.55  # the planets are swollen so that they can be seen, and 2.44 would tear them all
seed: 3
recenter: true
warp: {start: 1, min: 0.01, max: 100}
camera: {width: 27}
trails: {length: 600, duration: 7}
spawn: {radius: 0.13, density: 2}
bodies:
  - {name: Sun, mass: 30, radius: 0.5, star: true, color: "#ffd27a", trail: 0}
  - {name: Ember, mass: 0.002, radius: 0.08, face: lava, color: coral, orbit: {around: Sun, a: 1.35, e: 0.12, mean_longitude: 200 deg}}
  - {name: Tide, mass: 0.006, radius: 0.13, face: ocean 1, color: sky, orbit: {around: Sun, a: 2.15, e: 0.04, mean_longitude: 40 deg}}
  - {name: Giant, mass: 0.15, radius: 0.17, face: giant 1, color: orange, orbit: {around: Sun, a: 6.3, mean_longitude: 310 deg}}
  - {name: Pearl, mass: 0.0003, radius: 0.05, face: rock, color: white, orbit: {around: Giant, a: 0.35, clockwise: true}}
  # Two companions that share the giant's orbit, near its Lagrange points.
  - {name: Scout, mass: 0.0002, radius: 0.06, face: ice, color: mint, orbit: {around: Sun, a: 6.3, mean_longitude: 12 deg}}
  - {name: Straggler, mass: 0.0002, radius: 0.06, face: rock, color: pink, orbit: {around: Sun, a: 6.3, mean_longitude: 249 deg}}
  - name: Comet
    mass: 0.00001
    radius: 0.04
    face: ice
    color: violet
    orbit: {around: Sun, a: 6.9, e: 0.88, periapsis_angle: 10 deg, mean_anomaly: -50 deg, clockwise: true}
  - ring: {around: Sun, count: 40, distance: [3.15, 3.65], mass: 0, radius: 0.02, trail: 14, color: {ramp: ["#8fa6ff", "#c9a6ff"]}}
