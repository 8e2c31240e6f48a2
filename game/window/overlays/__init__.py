"""What is drawn over the scene on request: arrows, the grid and the 3D view, with their panel."""
