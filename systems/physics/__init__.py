"""The numerical methods that systems call. Their kernels are compiled by numba."""
