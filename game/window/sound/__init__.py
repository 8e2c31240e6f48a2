"""Short sounds for what happens, synthesised at run time."""
