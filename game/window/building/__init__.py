"""Building with the mouse: the tools that draw, join and select. Points are x + iy.

- `pieces` holds things apart from a scene, and `commands` adds and changes them.
- `picking`, `snapping` and the checks of `fitting` ask `editing.outlines` where things are.
- `tool` is the base of the `draw_tools`, the `outline_tools` (with `strokes`) and the `join_tools`.
- `select_tool` works on the `selection`, through its `handles` and `rearranging`.
- `feature` attaches all of it to a session, with the keys of the `clipboard`.
"""
