name: Collapsing cluster
group: Systems
description: >-
  Two hundred bodies, too slow to hold themselves up, fall together and merge. Try to guess
  which one wins.
G: 1
integrator: gauss
seed: 3
recenter: true
warp: 0.5
camera: {follow: center_of_mass, width: 28}
trails: {length: 200, duration: 2}
spawn: {radius: 0.04, density: 4000}
bodies:
  - cluster:
      count: 200
      size: 6
      virial: 0.55
      rotation: 0.8
      mass: {min: 0.03, max: 0.4, log: true}
      density: 4000
      color: {ramp: [yellow, pink, violet, sky]}
