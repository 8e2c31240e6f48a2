name: The Lagrange points
group: Three bodies
description: >-
  Seen turning with the Moon, five places stand still. Probes slide off L1 and L2 in a month and
  off L3 in a year, but stay at L4 and L5, and one let go nearby only loops around.
integrator: gauss
warp: 12 days
camera: {follow: center_of_mass, rotate_with: Moon, width: 1750000 km}
show: [names]
trails: {length: 1200}
bodies:
  - {name: Earth, mass: 5.9721684e24 kg, radius: 6371 km, color: "#4f9dff", trail: 0, position: [-4670.685 km, 0], velocity: [0.00000, -12.44884]}
  - {name: Moon, mass: 7.3457891e22 kg, radius: 1737.4 km, color: white, trail: 0, position: [379729.315 km, 0], velocity: [0.00000, 1012.09801]}
  - {name: L1, mass: 0, color: coral, position: [321710.177 km, 0], velocity: [0.00000, 857.45876]}
  - {name: L2, mass: 0, color: orange, position: [444244.222 km, 0], velocity: [0.00000, 1184.05051]}
  - {name: L3, mass: 0, color: pink, position: [-386346.081 km, 0], velocity: [0.00000, -1029.73377]}
  - {name: L4, mass: 0, color: mint, position: [187529.315 km, 332900.165 km], velocity: [-887.28360, 499.82458]}
  - {name: L5, mass: 0, color: mint, position: [187529.315 km, -332900.165 km], velocity: [887.28360, 499.82458]}
  - {name: Tadpole, mass: 0, color: yellow, position: [192142.115 km, 334437.765 km], velocity: [-891.38179, 512.11914]}
