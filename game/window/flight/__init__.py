"""Flying a ship in Space: the Ship tool, the marks on its path, and planned burns."""
