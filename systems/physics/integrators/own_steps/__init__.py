"""A step for each body. `windows` is the integrator, and explains the other files."""
