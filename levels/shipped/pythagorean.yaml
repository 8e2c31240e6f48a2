# Burrau 1913, Astronomische Nachrichten 195, 113; Szebehely and Peters 1967, AJ 72, 876.
name: The Pythagorean problem
group: Three bodies
description: >-
  Masses of 3, 4 and 5 start at rest on a 3-4-5 triangle. After a long, wild dance, near time 60,
  two pair up and throw the third out for good.
G: 1
collisions: none
integrator: gauss
warp: 1.5
camera: {center: [0, -0.8], width: 18}
trails: {duration: 12}
bodies:
  - {name: Three, mass: 3, radius: 0.07, star: true, color: sky, position: [1, 3]}
  - {name: Four, mass: 4, radius: 0.08, star: true, color: yellow, position: [-2, -1]}
  - {name: Five, mass: 5, radius: 0.09, star: true, color: coral, position: [1, -1]}
