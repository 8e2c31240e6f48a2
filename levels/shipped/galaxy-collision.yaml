name: Colliding galaxies
group: Swarms
description: >-
  Two galaxies swing past each other, and their tides draw out bridges and long tails, as in the
  Antennae. Keep watching: they fall back.
G: 1
integrator: leapfrog
step: 0.03
softening: 0.25
collisions: none
recenter: true
warp: 1.8
camera: {follow: center_of_mass, width: 60}
spawn: {radius: 0.15, density: 0.6}
bodies:
  - {name: Gold, mass: 4, radius: 0.12, star: true, color: "#ffe2a8", trail: 0, position: [-9, -4], velocity: [0.33, -0.13]}
  - {name: Blue, mass: 3, radius: 0.11, star: true, color: "#cfe4ff", trail: 0, position: [9, 4], velocity: [-0.33, 0.13]}
  - disc: {around: Gold, count: 24000, total_mass: 0.7, inner: 0.4, scale_length: 1.6, outer: 5.5, dispersion: 0.06, arms: 2, color: {ramp: ["#ffe2a8", "#ffa23e", "#ff6a8d"]}}
  - disc: {around: Blue, count: 16000, total_mass: 0.5, inner: 0.4, scale_length: 1.4, outer: 4.6, dispersion: 0.06, arms: 2, color: {ramp: ["#dff0ff", "#5cc8ff", "#8175ff"]}}
