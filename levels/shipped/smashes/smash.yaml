name: Head-on smash
group: Smashes
description: >-
  Two planets meet head-on. Move the slider, and they start again: at a few km/s they merge,
  at 28 km/s half of their mass is blown away, and at 50 km/s almost nothing is left. Watch the
  slowest debris fall back, and turn the view to see the splash from the side.
collisions: shatter
dimensions: 3
warp: {start: 12 min, min: 30 s, max: 1 day}
camera: {follow: center_of_mass, width: 130000 km}
trails: 0
sliders:
  - label: Speed
    sets: Blue.launch.speed
    min: 1 km/s
    max: 60 km/s
    tooltip: The speed at which they start towards each other. Gravity adds a little on the way.
bodies:
  - {name: Blue, mass: 1 Mearth, radius: 6371 km, color: "#4f9dff", face: ocean 3, position: [-40000 km, 0], velocity: [30 km/s, 0]}
  - {name: Red, mass: 0.8 Mearth, radius: 5914 km, color: "#ff7a52", face: desert 1, position: [40000 km, 0]}
