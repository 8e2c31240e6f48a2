# The real bodies come from JPL's ephemeris DE440 (Park et al. 2021), integrated to the date.
name: The eclipse of 2027
group: The real sky
description: >-
  On 2 August 2027 the Moon's shadow crosses Spain and North Africa. At 10:07 UTC it lies on Egypt,
  where the Sun is hidden for over six minutes. Zoom out to find the Moon, or type 2028-07-22 02:56
  into the calendar for the next, over Australia.
date: 2027-08-02 08:00
relativity: true
integrator: gauss
warp: {start: 10 min, min: 1, max: 1 year}
camera: {follow: Earth, width: 40000 km, azimuth: 220 deg, elevation: 12 deg, plane: false}
trails: 0
bodies:
  - {name: Sun, real: true}
  - {name: Mercury, real: true}
  - {name: Venus, real: true}
  - {name: Earth, real: true}
  - {name: Moon, real: true}
  - {name: Mars, real: true}
  - {name: Jupiter, real: true}
  - {name: Saturn, real: true}
  - {name: Uranus, real: true}
  - {name: Neptune, real: true}
