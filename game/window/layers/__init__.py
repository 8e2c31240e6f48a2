"""Layers that draw what the player is doing or measuring, over the renderer's own."""
