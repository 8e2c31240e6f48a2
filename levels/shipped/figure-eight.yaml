# Chenciner and Montgomery 2000, Annals of Mathematics 152, 881, with Simó's starting values.
name: The figure eight
group: Three bodies
description: >-
  Three equal stars follow each other along one figure eight, and it is stable. Fling a small
  moon through it, then a planet.
G: 1
integrator: gauss
warp: 1
camera: {center: [0, 0], width: 3.2}
trails: {duration: 2.1}
spawn: {radius: 0.015, density: 2000}
bodies:
  - {name: A, mass: 1, radius: 0.03, star: true, color: orange, position: [0.97000436, -0.24308753], velocity: [0.466203685, 0.43236573]}
  - {name: B, mass: 1, radius: 0.03, star: true, color: sky, position: [-0.97000436, 0.24308753], velocity: [0.466203685, 0.43236573]}
  - {name: C, mass: 1, radius: 0.03, star: true, color: pink, velocity: [-0.93240737, -0.86473146]}
