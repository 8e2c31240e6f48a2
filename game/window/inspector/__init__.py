"""The numbers of the scene and of the selected body: the HUD and the inspector."""
