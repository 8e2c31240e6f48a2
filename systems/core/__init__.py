"""What all systems share: the world, the base classes and the contract of a frame."""
