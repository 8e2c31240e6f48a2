"""The integrators of Space mode."""
