"""From a level's entries to a table of bodies."""
