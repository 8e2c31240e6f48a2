"""Gauss-Legendre collocation with 8 stages: an implicit Runge-Kutta method of order 16.

It is symplectic on a fixed step, and it takes any force. The stages are solved in Nyström form,
by fixed-point iteration from the last step's polynomial. If that does not converge, the step is
halved.

- `gravity_only` is the integrator. `any_forces` takes over where there are other forces.
- `coefficients` has the method's numbers, and `stages` the arithmetic on vectors.
- `iteration` solves a step for some bodies, and `blocks` shares that work among threads.
- `step` wraps the step around that, and `path` gives the path inside it.
"""
