name: Barycentre
group: Orbits
description: >-
  Two bodies on exact ellipses around their common centre of mass, sweeping equal areas in equal
  times. Move the sliders while it runs. The idea of this explorer is elplanetaerrante's.
integrator: kepler
collisions: none
recenter: true
warp: 30 days
camera: {follow: center_of_mass, width: 4.6 AU}
trails: 0
watch: B
show: [center_of_mass, orbits, swept_areas, names]
sliders:
  - label: Mass ratio
    sets: B.mass
    relative_to: A
    min: 0.01
    max: 10
    log: true
    tooltip: >-
      B's mass over A's. The barycentre lies nearer the heavier body, so that one has the smaller
      ellipse. More mass in all makes the period shorter.
  - label: Eccentricity
    sets: B.orbit.e
    min: 0
    max: 0.9
    tooltip: >-
      How stretched both ellipses are: 0 is a circle. The period stays the same, but the bodies
      hurry when near and dawdle when far.
  - label: Semi-major axis
    sets: B.orbit.a
    min: 0.25 AU
    max: 1.5 AU
    tooltip: >-
      Half the long axis of B's orbit around A. The square of the period goes with its cube,
      which is Kepler's third law.
bodies:
  - {name: A, mass: 1 Msun, radius: 0.05 AU, star: true, color: orange}
  - {name: B, mass: 0.5 Msun, radius: 0.04 AU, star: true, color: sky, orbit: {around: A, a: 1 AU, e: 0.5}}
