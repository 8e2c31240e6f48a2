"""Making a mission in the window: its tools, its forms, trying it, and proving it."""
