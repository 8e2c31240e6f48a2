name: Barycentre
group: Orbits
description: >-
  Two bodies on exact ellipses around their common centre of mass, sweeping equal areas in equal
  times. The idea of this explorer is elplanetaerrante's.
integrator: kepler
collisions: none
recenter: true
warp: 30 days
camera: {follow: center_of_mass, width: 4.6 AU}
trails: 0
watch: B
show: [center_of_mass, orbits, swept_areas, names]
bodies:
  - {name: A, mass: 1 Msun, radius: 0.05 AU, star: true, color: orange}
  - {name: B, mass: 0.5 Msun, radius: 0.04 AU, star: true, color: sky, orbit: {around: A, a: 1 AU, e: 0.5}}
