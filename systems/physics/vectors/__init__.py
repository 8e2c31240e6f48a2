"""The vector layer: SIMD instructions for loops that numba does not vectorise by itself."""
