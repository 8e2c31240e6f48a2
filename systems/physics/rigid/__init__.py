"""The kernels of Earth mode: free flight, sweeps, and what goes to and comes from pymunk."""
