# The plane z = 0 is the Earth's equator. GM and J2 are those of JPL's DE440.
name: Molniya orbit
group: The real sky
description: >-
  Molniya hangs over the far north for most of each 12-hour lap. The Earth's bulge would swing that
  high point round to the south, but not at a tilt of 63.4 degrees. Drifter differs only in its tilt.
  Speed time up to ten days a second, and watch its orbit tip over within two years.
integrator: gauss
warp: {start: 2 h, min: 1, max: 200 days}
camera: {follow: Earth, width: 190000 km, center: [0, 0, 14000 km], elevation: 12 deg, azimuth: 20 deg}
watch: Molniya
show: [names, orbits]
trails: {length: 100}
bodies:
  - name: Earth
    gm: 398600.4355 km^3/s^2
    radius: 6378.137 km
    j2: 1.08263e-3
    spin: 7.292115e-5 rad/s
    color: "#4f9dff"
    trail: 0
  - name: Molniya
    mass: 1600 kg
    color: gold
    orbit: {around: Earth, period: 43082 s, e: 0.74, inclination: 63.435 deg, node: 90 deg, periapsis_argument: 270 deg, mean_anomaly: 180 deg}
  - name: Drifter
    mass: 1600 kg
    color: "#ff7ab8"
    orbit: {around: Earth, period: 43082 s, e: 0.74, inclination: 40 deg, node: 270 deg, periapsis_argument: 270 deg, mean_anomaly: 180 deg}
