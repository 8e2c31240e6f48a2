"""Tables of bodies in files of their own, for `table: {file: ...}`.

`access.py` finds and decodes the file. `horizons.py` reads what JPL Horizons gives. Any other file
is split into cells by `sheet.py`, whose headings `headings.py` knows and whose numbers `numbers.py`
reads. `spreadsheet.py` makes states or orbits of those. Both readers give `Records`.

`inline.py` reads the rows of a table that stands in the level itself, as in a large save.
"""
