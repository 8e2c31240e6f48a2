"""What keys and the mouse do."""
