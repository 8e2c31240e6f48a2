name: Marble run
group: Workshop
order: 8
description: >-
  Marbles roll down the ramps, turn the wheel, rattle through the pegs and leave by the drain. Pour
  them faster, or add rolling resistance until they stall on the ramps.
mode: earth
friction: 0.4
bounce: 0.4
borders: {width: 6, height: 5}
warp: 1
camera: {center: [0.5, 2.3], width: 13}
trails: {length: 60, duration: 0.4}
ground:
  - profile: [[-3, 0.9], [-0.4, 0.1], [0.4, 0.1], [3, 0.9]]
obstacles:
  - ramp: {from: [-3, 4.5], to: [1.9, 3.95]}
  - ramp: {from: [3, 3.75], to: [-0.6, 3.15]}
  - ramp: {from: [-3, 2.4], to: [-0.6, 1.75]}
  - pegs: {position: [0.2, 1.35], rows: 3, columns: 7, spacing: 0.36, radius: 0.03}
bodies:
  - name: Wheel
    mass: 0.1
    color: tan
    position: [-1.55, 2.72]
    trail: 0
    shape:
      polygon: [[0.03, 0.03], [0.015, 0.42], [-0.015, 0.42], [-0.03, 0.03], [-0.42, 0.015], [-0.42, -0.015],
                [-0.03, -0.03], [-0.015, -0.42], [0.015, -0.42], [0.03, -0.03], [0.42, -0.015], [0.42, 0.015]]
joints:
  - hinge: {to: Wheel}
emitters:
  - {name: Spout, position: [-2.75, 4.75], velocity: [0.8, 0], spread: 15 deg, rate: 3, mass: 50 g, radius: 6 cm}
drains:
  - {position: [0, 0.15], radius: 0.42}
sliders:
  - {label: Marbles a second, sets: Spout.rate, min: 0.5, max: 8}
  - {label: Rolling resistance, sets: rolling_resistance, min: 0, max: 0.2, tooltip: The top ramp falls by 0.11 m in each metre.}
