# G = M = c = 1, so the horizon is at 2, the photon sphere at 3 and the last stable orbit at 6.
name: A black hole
group: Black holes
description: >-
  So near a black hole no orbit closes: Rosette's ellipse swings round with every lap. Plunge comes
  in a little too slowly, whirls twice and is gone. The dust ends at the last stable orbit.
  Press D to see how space is curved.
G: 1
c: 1
step: 1
warp: {start: 60, min: 1, max: 600}
camera: {follow: Black hole, width: 100}
trails: {length: 1500}
show: [names]
spawn: {radius: 0.35, density: 0.002}
bodies:
  - {name: Black hole, mass: 1, black_hole: true, trail: 0}
  - {name: Rosette, mass: 0, color: sky, orbit: {around: Black hole, periapsis: 9, apoapsis: 21, true_anomaly: 180 deg}}
  # From 32, h = 3.79103 parts the orbits that return from those that fall in.
  - {name: Plunge, mass: 0, color: mint, position: [32, 0], velocity: [0, 0.11846]}
  - disc:
      around: Black hole
      count: 30000
      inner: 6.6
      scale_length: 3.2
      outer: 16
      dispersion: 0.004
      arms: {count: 3, pitch: 14 deg, strength: 0.7}
      color: {ramp: ["#ffdf9e", "#ffa840", "#ff7426", "#e8402c", "#8c2450"]}
