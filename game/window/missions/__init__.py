"""Missions in the window: their rules of play, the launcher, and their panels and layers."""
