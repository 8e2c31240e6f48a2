# Masses from the GM values of JPL Horizons; J2000 elements from Standish's JPL table, laid flat.
name: The solar system
group: The real sky
description: >-
  The Sun, eight planets and the Moon as they stood on 1 January 2000, to scale. Zoom out to find
  Neptune, or follow the Earth and zoom in until the Moon appears.
recenter: true
integrator: gauss
warp: {start: 30 days, max: 20 years}
camera: {follow: Sun, width: 8 AU}
watch: Earth
show: [names]
trails: {length: 200}
bodies:
  - {name: Sun, mass: 1.9884099e30 kg, radius: 695700 km, star: true, color: "#ffd27a", trail: 0}
  - name: Mercury
    mass: 3.3010007e23 kg
    radius: 2439.4 km
    color: "#b8b0a8"
    orbit: {around: Sun, a: 0.38709927 AU, e: 0.20563593, periapsis_angle: 77.45779628 deg, mean_longitude: 252.2503235 deg}
  - name: Venus
    mass: 4.8673058e24 kg
    radius: 6051.8 km
    color: "#f2d59b"
    orbit: {around: Sun, a: 0.72333566 AU, e: 0.00677672, periapsis_angle: 131.60246718 deg, mean_longitude: 181.9790995 deg}
  - name: Earth
    mass: 5.9721684e24 kg
    radius: 6371.0 km
    color: "#4f9dff"
    orbit: {around: Sun, a: 1.00000261 AU, e: 0.01671123, periapsis_angle: 102.93768193 deg, mean_longitude: 100.46457166 deg}
  - name: Moon
    mass: 7.3457891e22 kg
    radius: 1737.4 km
    color: "#8f98ab"
    # With the Sun's tide, this start gives the real month; the mean a of 384,400 km would not.
    orbit: {around: Earth, a: 381810 km, e: 0.0549, periapsis_angle: 83.3532465 deg, mean_longitude: 218.3164477 deg}
  - name: Mars
    mass: 6.4169090e23 kg
    radius: 3389.5 km
    color: "#ff7a52"
    orbit: {around: Sun, a: 1.52371034 AU, e: 0.0933941, periapsis_angle: -23.94362959 deg, mean_longitude: -4.55343205 deg}
  - name: Jupiter
    mass: 1.8985177e27 kg
    radius: 69911 km
    color: "#e8b583"
    orbit: {around: Sun, a: 5.202887 AU, e: 0.04838624, periapsis_angle: 14.72847983 deg, mean_longitude: 34.39644051 deg}
  - name: Saturn
    mass: 5.6845789e26 kg
    radius: 58232 km
    color: "#ecd9a0"
    orbit: {around: Sun, a: 9.53667594 AU, e: 0.05386179, periapsis_angle: 92.59887831 deg, mean_longitude: 49.95424423 deg}
  - name: Uranus
    mass: 8.6818938e25 kg
    radius: 25362 km
    color: "#9fe8e8"
    orbit: {around: Sun, a: 19.18916464 AU, e: 0.04725744, periapsis_angle: 170.9542763 deg, mean_longitude: 313.23810451 deg}
  - name: Neptune
    mass: 1.0243062e26 kg
    radius: 24622 km
    color: "#6b84ff"
    orbit: {around: Sun, a: 30.06992276 AU, e: 0.00859048, periapsis_angle: 44.96476227 deg, mean_longitude: -55.12002969 deg}
