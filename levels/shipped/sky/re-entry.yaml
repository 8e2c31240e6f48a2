name: Re-entry
group: The real sky
description: >-
  Three capsules come home from the Moon at 11 km/s, at different angles. Shallow skips off the air
  and back into space. Steep is stopped with a force that no crew would survive. Only a narrow
  corridor lies between. Pause at the start, click a capsule and change its velocity to find the edges.
warp: {start: 20, min: 1, max: 5000}
camera: {center: [1200 km, 6300 km], width: 4600 km}
watch: Capsule
graph: speed
show: [names]
bodies:
  - name: Earth
    gm: 398600.4355 km^3/s^2
    radius: 6378.137 km
    atmosphere: {density: 1.225, scale_height: 8.5 km}
    angle: 200 deg
    color: "#4f9dff"
    trail: 0
  - &capsule
    name: Capsule
    mass: 5500 kg
    radius: 2 m
    drag_coefficient: 1.3
    position: [0, 6580 km]
    velocity: {speed: 11 km/s, angle: -8.5 deg}
    color: gold
  - {<<: *capsule, name: Shallow, position: [0, 6600 km], velocity: {speed: 11 km/s, angle: -8 deg}, color: "#7dffd0"}
  - {<<: *capsule, name: Steep, position: [0, 6560 km], velocity: {speed: 11 km/s, angle: -20 deg}, color: "#ff7a52"}
