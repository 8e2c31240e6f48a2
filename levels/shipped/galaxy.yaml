name: Spiral galaxy
group: Swarms
description: >-
  A hundred thousand stars, each pulling on all the others. Spiral arms wind up and form again
  by themselves. Fling a star through the disc and watch the ripples.
G: 1
integrator: leapfrog
step: 0.025
softening: 0.2
collisions: none
warp: 1
camera: {follow: Core, width: 34}
spawn: {radius: 0.08, density: 4}
bodies:
  # The core stands in for the bulge and the dark halo, without which a cold disc tears apart.
  - {name: Core, mass: 4, radius: 0.1, star: true, color: "#ffe9c4", trail: 0}
  - disc:
      around: Core
      count: 100000
      total_mass: 0.8
      inner: 0.1
      scale_length: 2.4
      outer: 11
      dispersion: 0.06
      arms: {count: 2, pitch: 20 deg, strength: 0.6}
      color: {ramp: ["#ffd9a0", "#ffc4b8", "#a9b8ff", "#6fa8ff", "#5cc8ff"]}
