name: The birth of the Moon
group: Smashes
description: >-
  Theia, a little heavier than Mars, strikes the young Earth a glancing blow. The Earth cannot hold
  all that spin, and flings out an arm of debris. The inner part becomes a ring, and the outer part
  gathers into the Moon. Start again, and fling a body at Theia to spoil its aim.
collisions: shatter
least_fragment: 0.0001
softening: 30 km
recenter: true
warp: {start: 70 min, min: 1 min, max: 1 day}
camera: {follow: Earth, width: 130000 km}
trails: {length: 200, duration: 2 h}
bodies:
  - {name: Earth, mass: 0.88 Mearth, radius: 6100 km, color: "#e8935a", face: desert 4, trail: 0}
  # It arrives at just under the speed of escape, some 50° from head-on.
  - name: Theia
    mass: 0.15 Mearth
    radius: 3400 km
    color: "#c9c2b8"
    face: rock 2
    orbit: {around: Earth, periapsis: 5700 km, e: 0.98, periapsis_angle: -40 deg, true_anomaly: -146 deg}
