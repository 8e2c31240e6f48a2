"""The shared parts of the interface, in imgui. A panel is a function that takes `Widgets`."""
