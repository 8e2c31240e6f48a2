"""The endless game in the window: its controls, its looks, and the best score."""
