# Lidov 1962, Kozai 1962. A circle with an inclination i above 39.2 deg stretches until
# e = sqrt(1 - 5/3 cos² i). That holds if the companion is far away and on a circle itself.
name: Kozai cycles
group: Systems
description: >-
  A planet circles its star, steeply tilted to the orbit of a second star far outside the picture.
  Watch that star's pull stretch the circle to a thin ellipse, and give it back. Try a tilt under
  39 degrees, where nothing happens, and one near 90, where the planet falls into its star.
integrator: gauss
recenter: true
warp: {start: 150 years, max: 2000 years}
camera: {follow: Star, width: 5.6 AU}
trails: {length: 2000, duration: 10 years}
watch: Planet
show: [orbits, names]
sliders:
  - {label: Tilt, sets: Planet.orbit.inclination, min: 0, max: 90 deg, tooltip: From the second star's orbit.}
  - {label: Eccentricity, sets: Planet.orbit.e, min: 0.01, max: 0.9, tooltip: Set it low to start again from a circle.}
bodies:
  - {name: Star, mass: 1 Msun, radius: 1 Rsun, star: true, color: "#ffd27a", trail: 0}
  - name: Planet
    mass: 1 Mearth
    radius: 1 Rearth
    color: sky
    orbit: {around: Star, a: 1 AU, e: 0.02, inclination: 70 deg, periapsis_argument: 45 deg}
  - name: Companion
    mass: 1 Msun
    radius: 1 Rsun
    star: true
    color: "#ff9d7a"
    trail: 0
    orbit: {around: [Star, Planet], a: 14 AU}
