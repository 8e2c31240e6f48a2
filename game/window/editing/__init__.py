"""The player's edits, and the ways back from them."""
