"""The state of the game: the session, its scenes and their cameras. Nothing here needs OpenGL."""
