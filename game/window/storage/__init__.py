"""The player's files: settings, saves and kept scenes, and the levels on offer."""
