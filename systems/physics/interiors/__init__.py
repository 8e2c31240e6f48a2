"""Gravity for bodies that pass through each other. Only a level that has such imports it."""
