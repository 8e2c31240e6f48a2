"""The interface, in imgui. Each panel is a function of the `Interface`, called once a frame."""
