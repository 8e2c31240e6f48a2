"""Leapfrog with shorter steps for a swarm's heavy bodies. `step` is the integrator."""
