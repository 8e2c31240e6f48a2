"""What the left mouse button does. Each tool is one file, and `standard.py` lists them."""
