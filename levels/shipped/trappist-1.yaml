# Agol et al. 2021, Planetary Science Journal 2, 1. The starting angles are arbitrary.
name: TRAPPIST-1
group: The real sky
description: >-
  Seven Earth-sized planets of a red dwarf, all far inside Mercury's orbit. Neighbours' years
  stand in simple ratios: watch e make three laps while f makes two.
recenter: true
integrator: gauss
warp: 1 day
camera: {follow: TRAPPIST-1, width: 0.3 AU}
trails: {length: 150}
watch: e
show: [names, orbits]
bodies:
  - {name: TRAPPIST-1, mass: 0.0898 Msun, radius: 0.1192 Rsun, star: true, color: "#ff7a4d", trail: 0}
  - {name: b, mass: 1.374 Mearth, radius: 1.116 Rearth, face: lava, color: coral, orbit: {around: TRAPPIST-1, period: 1.510826 days, e: 0.0031, mean_longitude: 0 deg}}
  - {name: c, mass: 1.308 Mearth, radius: 1.097 Rearth, face: desert, color: orange, orbit: {around: TRAPPIST-1, period: 2.421937 days, e: 0.0006, mean_longitude: 140 deg}}
  - {name: d, mass: 0.388 Mearth, radius: 0.788 Rearth, face: desert, color: yellow, orbit: {around: TRAPPIST-1, period: 4.049219 days, e: 0.0056, mean_longitude: 260 deg}}
  - {name: e, mass: 0.692 Mearth, radius: 0.92 Rearth, face: ocean, color: mint, orbit: {around: TRAPPIST-1, period: 6.101013 days, e: 0.0063, mean_longitude: 40 deg}}
  - {name: f, mass: 1.039 Mearth, radius: 1.045 Rearth, face: ocean, color: sky, orbit: {around: TRAPPIST-1, period: 9.20754 days, e: 0.0084, mean_longitude: 200 deg}}
  - {name: g, mass: 1.321 Mearth, radius: 1.129 Rearth, face: ice, color: violet, orbit: {around: TRAPPIST-1, period: 12.352446 days, e: 0.004, mean_longitude: 310 deg}}
  - {name: h, mass: 0.326 Mearth, radius: 0.755 Rearth, face: ice, color: pink, orbit: {around: TRAPPIST-1, period: 18.772866 days, e: 0.0037, mean_longitude: 100 deg}}
