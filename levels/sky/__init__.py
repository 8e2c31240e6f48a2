"""The real sky: time scales, and the states and rotations of the solar system's bodies."""
