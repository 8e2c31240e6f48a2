"""The small forces of Space, each a compiled function of a `Stage`, like one of a user's.

They read the number of axes from their arrays, so each is compiled once for flat levels and for
those in three dimensions. Their systems import them only when a level needs them.
"""
