name: Tilted galaxies
group: Swarms
description: >-
  Two galaxies meet with their discs at different angles. The gold one turns nearly with their
  orbit and throws out two long arcs, while the steep blue one sheds a plume. Turn the view to see
  how far they leave the plane, and keep watching as the two fall together.
G: 1
integrator: leapfrog
step: 0.03
softening: 0.4
collisions: none
recenter: true
warp: 1.2
camera: {follow: center_of_mass, width: 56}
spawn: {radius: 0.15, density: 0.6}
bodies:
  - {name: Gold, mass: 3, radius: 0.12, star: true, color: "#ffe2a8", trail: 0, position: [-7.5, -2], velocity: [0.27, -0.145]}
  - {name: Blue, mass: 2.2, radius: 0.11, star: true, color: "#cfe4ff", trail: 0, position: [7.5, 2], velocity: [-0.27, 0.145]}
  - disc:
      around: Gold
      count: 15000
      total_mass: 0.8
      inner: 0.1
      scale_length: 2
      outer: 6
      thickness: 0.12
      inclination: 25 deg
      node: 20 deg
      dispersion: 0.06
      arms: 2
      color: {ramp: ["#ffe2a8", "#ffa23e", "#ff6a8d"]}
  - disc:
      around: Blue
      count: 10000
      total_mass: 0.6
      inner: 0.1
      scale_length: 1.8
      outer: 5.2
      thickness: 0.1
      inclination: 70 deg
      node: 140 deg
      dispersion: 0.06
      arms: 2
      color: {ramp: ["#dff0ff", "#5cc8ff", "#8175ff"]}
