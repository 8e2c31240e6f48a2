# The planets come from JPL's ephemeris DE440 (Park et al. 2021), and the comet from JPL's elements.
name: Halley's return
group: The real sky
description: >-
  Halley's comet falls in from beyond Mars, against the way of the planets, and rounds the Sun at
  the end of July 2061. Watch its speed as it passes inside the orbit of Venus. Type 1986-02-09
  into the calendar for its last visit, or zoom out to see how far it goes between the two.
date: 2061-01-01
relativity: true
integrator: gauss
warp: {start: 15 days, min: 1, max: 20 years}
camera: {follow: Sun, width: 9 AU}
watch: Halley
show: [names, orbits]
trails: {length: 200}
bodies:
  - {name: Sun, real: true, trail: 0}
  - {name: Mercury, real: true}
  - {name: Venus, real: true}
  - {name: Earth, real: true}
  - {name: Moon, real: true}
  - {name: Mars, real: true}
  - {name: Jupiter, real: true}
  - {name: Saturn, real: true}
  - {name: Uranus, real: true}
  - {name: Neptune, real: true}
  - {name: Pluto, real: true}
  - {name: Halley, real: true}
