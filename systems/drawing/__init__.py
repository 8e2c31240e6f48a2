"""What `RenderSystem` draws with.

Each frame, every `Layer` in `layers` reads a `Picture` and draws on its `Canvas`, which batches
lines, shapes and text for the GLSL programs in `shaders`. A `Theme` holds the colours.

Sizes are in window units. A window unit is one pixel on an ordinary display, and more on a HiDPI
display. The origin is at the bottom left, and y points up.
"""
