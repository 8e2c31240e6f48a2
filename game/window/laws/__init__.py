"""The panels that change the laws of the world, and the sliders that a level declares."""
