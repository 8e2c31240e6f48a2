name: A moon in the rings
group: Swarms
description: >-
  Forty thousand specks of ice, too light to pull on anything, and one moon. Each speck that
  passes it gets a kick, so the moon raises waves and clears a gap, as Pan does at Saturn.
G: 1
integrator: leapfrog
step: 0.02
softening: 0.03
recenter: true
warp: 3
camera: {follow: Planet, width: 27}
spawn: {radius: 0.08, density: 3}
bodies:
  - {name: Planet, mass: 60, radius: 1.5, face: giant 4, color: "#ecd9a0", trail: 0}
  - {name: Moon, mass: 0.015, radius: 0.2, face: ice, color: white, trail: 0, orbit: {around: Planet, a: 4, e: 0.06}}
  - ring:
      around: Planet
      count: 40000
      distance: [2.2, 5.6]
      color: {ramp: ["#a08868", "#f0dcb0", "#d8c8a8", "#9fc0e8"]}
