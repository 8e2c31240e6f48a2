"""Keys and the mouse: the table of bindings, and the drag in progress."""
