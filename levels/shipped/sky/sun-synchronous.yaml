# The plane z = 0 is the Earth's equator. GM and J2 are those of JPL's DE440.
name: Sun-synchronous orbit
group: The real sky
description: >-
  The Earth's bulge turns a tilted orbit. At 98.6 degrees it turns once a year, so Dawn stays over
  the line between day and night. Polar, at 90 degrees, keeps its plane and drifts into the dark.
  The view turns with the Sun. Speed time up, and watch the two planes part.
integrator: gauss
warp: {start: 1 day, min: 1, max: 30 days}
camera: {follow: Earth, rotate_with: Sun, width: 46000 km, azimuth: 35 deg, elevation: 25 deg, plane: false}
watch: Dawn
show: [names, orbits]
trails: 0
bodies:
  - {name: Sun, gm: 132712440041 km^3/s^2, radius: 695700 km, star: true, color: "#ffd27a"}
  - name: Earth
    gm: 398600.4355 km^3/s^2
    radius: 6378.137 km
    j2: 1.08263e-3
    spin: 7.292115e-5 rad/s
    color: "#4f9dff"
    orbit: {around: Sun, period: 365.2564 days, inclination: 23.44 deg, mean_anomaly: 180 deg}
  - name: Dawn
    mass: 1000 kg
    color: gold
    orbit: {around: Earth, altitude: 800 km, inclination: 98.57 deg, node: 90 deg}
  - name: Polar
    mass: 1000 kg
    color: "#ff7ab8"
    orbit: {around: Earth, altitude: 1400 km, inclination: 90 deg, node: 90 deg}
