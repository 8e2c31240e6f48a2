format: 1
name: Saved in format 1
G: 1.0
collisions: none
camera: {follow: Sun}
time: 12.5
bodies:
  - {name: Sun, mass: 1000.0, radius: 5.0, position: [0.1, -0.2], color: "#ffc800", pinned: true, star: true}
  - {name: "No", mass: 1e-05, position: [0.30000000000000004, 100.0], velocity: [-3.16, 5e-324], trail: 10.0}
  - table:
      columns: [name, x, y, has Star]
      shared: {vx: 0.0, vy: 1.5, mass: 0.25, radius: 0.0, trail: 0.0}
      rows: |
        ,1.0,2.0,0
        "Dust, \""fine\""",3.0,4.0,1
