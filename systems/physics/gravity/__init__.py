"""Gravity between bodies: the sum over all pairs, the multipole method, and black holes."""
