# Kirkwood 1867. The asteroids start on circles, and the planet has Jupiter's real orbit.
name: The Kirkwood gaps
group: Swarms
description: >-
  An asteroid that makes two laps in Jupiter's year gets the same tug again and again, and a gap
  opens there. Wait for a thin one further in, at three laps. This Jupiter has three times the
  real mass, to speed things up, and the view turns with it.
integrator: gauss
step: 0.6 years
recenter: true
warp: {start: 5 years, max: 200 years}
camera: {follow: Sun, rotate_with: Jupiter, width: 16 AU}
show: [names]
bodies:
  - {name: Sun, mass: 1.9884099e30 kg, radius: 695700 km, star: true, color: "#ffd27a", trail: 0}
  - name: Jupiter
    mass: 5.6955531e27 kg
    radius: 69911 km
    color: "#e8b583"
    trail: 0
    orbit: {around: Sun, a: 5.202887 AU, e: 0.04838624}
  - ring:
      around: Sun
      count: 20000
      distance: [2.1 AU, 3.7 AU]
      color: {ramp: ["#e0a070", "#f0dcb0", "#c8d0d8", "#9fc0e8"]}
