"""Live graphs of energy and momentum, and their export."""
