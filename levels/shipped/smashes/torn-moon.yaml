name: A moon becomes a ring
group: Smashes
description: >-
  An icy moon swings inside its planet's Roche limit, where the tide is stronger than its own
  gravity. It is torn into a stream, which spreads into a ring. The ring lasts, because so near the
  planet its pieces cannot stick together. Put a moon of your own into orbit, near and then far.
collisions: shatter
least_fragment: 0.0009
max_fragments: 3000
softening: 200 km
recenter: true
warp: {start: 90 min, min: 5 min, max: 2 days}
camera: {follow: Planet, width: 520000 km}
trails: {length: 200, duration: 4 h}
bodies:
  - {name: Planet, mass: 95 Mearth, radius: 58000 km, color: "#ecd9a0", face: giant 3, trail: 0}
  # Its Roche limit is at 123,000 km.
  - name: Moon
    mass: 0.006 Mearth
    radius: 2012 km
    color: "#d6ecff"
    face: ice 5
    orbit: {around: Planet, periapsis: 98000 km, apoapsis: 127000 km, true_anomaly: 151 deg}
