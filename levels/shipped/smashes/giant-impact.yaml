name: The birth of the Moon
group: Smashes
description: >-
  Theia, a little heavier than Mars, strikes the young Earth a glancing blow. The Earth cannot hold
  all that spin, and flings out an arm of debris. Watch the clumps sweep each other up, until
  one Moon outweighs the rest. Then start again, and drag Theia onto another course.
collisions: shatter
least_fragment: 0.00013
softening: 30 km
recenter: true
warp: {start: 70 min, min: 1 min, max: 1 day}
camera: {follow: Earth, width: 130000 km}
trails: {length: 200, duration: 2 h}
bodies:
  - {name: Earth, mass: 0.88 Mearth, radius: 6100 km, color: "#e8935a", face: desert 4, trail: 0}
  # It arrives at just under the speed of escape, about 45° from head-on.
  - name: Theia
    mass: 0.15 Mearth
    radius: 3400 km
    color: "#c9c2b8"
    face: rock 2
    orbit: {around: Earth, periapsis: 5000 km, e: 0.98, periapsis_angle: -40 deg, true_anomaly: -148 deg}
