"""Compiled kernels: pure functions of arrays that know nothing of esper, arcade or pymunk."""
