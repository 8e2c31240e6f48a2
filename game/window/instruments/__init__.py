"""Measuring, editing and going back, as plain classes that need no GL."""
