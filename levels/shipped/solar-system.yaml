# The real bodies come from JPL's ephemeris DE440 (Park et al. 2021), integrated to the date.
name: The solar system
group: The real sky
description: >-
  The Sun, the planets, the Moon, Pluto and Halley's comet as they stood on 1 January 2000, to scale.
  Click the calendar, and type today or any date from 1800 to 2200. Zoom out to find Pluto's tilted
  orbit, or follow the Earth and zoom in until the Moon appears.
date: JD 2451545
relativity: true
integrator: gauss
warp: {start: 30 days, min: 1, max: 20 years}
camera: {follow: Sun, width: 8 AU}
watch: Earth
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
