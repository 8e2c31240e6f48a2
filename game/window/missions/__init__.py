"""Missions in the window. `game` and the modules under it need no GL; `screen` adds what shows."""
