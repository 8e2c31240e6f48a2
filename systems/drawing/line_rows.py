"""The table of points that `Canvas.strokes` draws as lines.

Each row is a point. Each line starts and ends with a copy of its end point that has a WIDTH of 0,
so that many lines can follow one another in one table without being joined.
"""

X, Y, WIDTH, RED, GREEN, BLUE, ALPHA = COLUMNS = range(7)
Z = len(COLUMNS)
"""A further column, for `space_lines`: the distance towards the eye."""
