"""The kernels of the planar fast multipole method. `systems/multipole.py` drives them."""
