name: Building planets
group: Swarms
description: >-
  Four thousand rocks circle a young star. Those that touch stick, the big ones sweep up the
  small, and in a few minutes a few dozen planets are left.
G: 1
integrator: leapfrog
step: 0.008
softening: 0.03
warp: 0.7
camera: {follow: Star, width: 36}
spawn: {radius: 0.12, density: 3}
bodies:
  - {name: Star, mass: 40, radius: 0.45, star: true, color: "#ffd27a", trail: 0}
  - disc:
      around: Star
      count: 4000
      mass: {min: 1, max: 8, log: true}
      total_mass: 0.3
      density: 2.5
      inner: 1.6
      outer: 7.5
      dispersion: 0.01
      color: {ramp: [coral, orange, mint, sky]}
