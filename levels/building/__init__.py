"""Makes the table of bodies from the entries of a level."""
