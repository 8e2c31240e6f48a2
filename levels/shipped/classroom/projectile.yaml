name: Projectile
group: Classroom
order: 1
description: >-
  A tennis ball is thrown in a vacuum. Change the angle, and it is thrown again. Which gives the
  longest range? Then let the air in, and try again.
mode: earth
fluid_density: 0
bounce: 0
friction: 1
rolling_resistance: 1
warp: 1
camera: {center: [18, 9], width: 64}
watch: Ball
show: [grid]
bodies:
  - name: Ball
    mass: 58 g
    radius: 3.3 cm
    color: yellow
    position: [0, 3.3 cm]
    velocity: {speed: 20 m/s, angle: 45 deg}
sliders:
  - {label: Angle, sets: Ball.launch.angle, min: 5 deg, max: 85 deg, tooltip: Above the horizontal.}
  - {label: Speed, sets: Ball.launch.speed, min: 5, max: 25, tooltip: Twice as fast goes four times as far.}
  - {label: Air, sets: fluid_density, min: 0, max: 1.22, tooltip: Set it and then move another slider to throw.}
