# GM values from JPL Horizons; sizes and periods from NASA's Jovian satellite fact sheet.
name: Jupiter's moons
group: The real sky
description: >-
  The four moons that Galileo saw. Count laps: Io makes four and Europa two while Ganymede makes
  one, and the three never line up on one side.
recenter: true
integrator: gauss
warp: 1 day
camera: {follow: Jupiter, width: 9200000 km}
trails: {length: 150}
watch: Io
show: [names, orbits]
bodies:
  - {name: Jupiter, mass: 1.8981246e27 kg, radius: 69911 km, color: "#e8b583", trail: 0}
  - name: Io
    mass: 8.9296481e22 kg
    radius: 1821.5 km
    color: "#fbe85c"
    orbit: {around: Jupiter, period: 1.769138 days, e: 0.004, periapsis_angle: 0 deg, mean_longitude: 0 deg}
  - name: Europa
    mass: 4.7985736e22 kg
    radius: 1560.8 km
    color: "#cfe8ff"
    orbit: {around: Jupiter, period: 3.551181 days, e: 0.009, periapsis_angle: 180 deg, mean_longitude: 0 deg}
  - name: Ganymede
    mass: 1.4814787e23 kg
    radius: 2631.2 km
    color: "#3fe0b0"
    orbit: {around: Jupiter, period: 7.154553 days, e: 0.001, periapsis_angle: 0 deg, mean_longitude: 90 deg}
  - name: Callisto
    mass: 1.0756608e23 kg
    radius: 2410.3 km
    color: "#9185ff"
    orbit: {around: Jupiter, period: 16.689017 days, e: 0.007, periapsis_angle: 0 deg, mean_longitude: 215 deg}
