"""Building with the mouse: the tools that draw, join and select. Points are x + iy.

- `pieces` holds things apart from a scene, and `commands` adds and changes them.
- `outlines` knows where things are, for picking, for `snapping` and for the checks of `fitting`.
- `tool` is the base of the `draw_tools`, the `outline_tools` (with `strokes`) and the `join_tools`.
- `select_tool` works on the `selection`, through its `handles` and `rearranging`.
- `feature` attaches all of it to a session, with the keys of the `clipboard`.
"""
