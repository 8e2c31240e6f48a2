# The planets of solar-system.yaml, rounded.
name: A black hole passes by
group: Black holes
description: >-
  A black hole of three Suns crosses the solar system. It is only 18 km wide and swallows nothing:
  its pull alone does the harm. It scatters the giants, bends the Earth's orbit and makes off
  with Mars.
warp: {start: 100 days, max: 20 years}
integrator: gauss
camera: {follow: Sun, width: 44 AU}
show: [names]
trails: {length: 400, duration: 12 years}
bodies:
  - {name: Sun, mass: 1 Msun, radius: 1 Rsun, star: true, color: "#ffd27a", trail: 0}
  - {name: Mercury, mass: 0.0553 Mearth, radius: 2439 km, color: "#b8b0a8", trail: 200, orbit: {around: Sun, a: 0.387 AU, e: 0.206, periapsis_angle: 77 deg, mean_longitude: 252 deg}}
  - {name: Venus, mass: 0.815 Mearth, radius: 6052 km, color: "#f2d59b", trail: 200, orbit: {around: Sun, a: 0.723 AU, mean_longitude: 182 deg}}
  - {name: Earth, mass: 1 Mearth, radius: 6371 km, color: "#4f9dff", trail: 200, orbit: {around: Sun, a: 1 AU, e: 0.017, periapsis_angle: 103 deg, mean_longitude: 100 deg}}
  - {name: Mars, mass: 0.107 Mearth, radius: 3390 km, color: "#ff7a52", trail: 200, orbit: {around: Sun, a: 1.524 AU, e: 0.093, periapsis_angle: -24 deg, mean_longitude: -5 deg}}
  - {name: Jupiter, mass: 1 Mjup, radius: 69911 km, color: "#e8b583", orbit: {around: Sun, a: 5.203 AU, e: 0.048, periapsis_angle: 15 deg, mean_longitude: 34 deg}}
  - {name: Saturn, mass: 95.2 Mearth, radius: 58232 km, color: "#ecd9a0", orbit: {around: Sun, a: 9.537 AU, e: 0.054, periapsis_angle: 93 deg, mean_longitude: 50 deg}}
  - {name: Uranus, mass: 14.5 Mearth, radius: 25362 km, color: "#9fe8e8", orbit: {around: Sun, a: 19.19 AU, e: 0.047, periapsis_angle: 171 deg, mean_longitude: 313 deg}}
  - {name: Neptune, mass: 17.1 Mearth, radius: 24622 km, color: "#6b84ff", orbit: {around: Sun, a: 30.07 AU, e: 0.009, periapsis_angle: 45 deg, mean_longitude: -55 deg}}
  - {name: Black hole, mass: 3 Msun, black_hole: true, color: violet, position: [-17 AU, -8 AU], velocity: [22 km/s, 0]}
