"""Tools for playing with what is there, and for placing whole systems. They share one button."""
