"""When bodies enter and leave sensors. Nothing here changes a path, or ends a step.

- `crossings` has the geometry, and the search along the paths of one sensor and one body.
- `sweep` holds the tables, and searches all such pairs.
- `sensor_watch` tells Space's loop which steps need that search.
- `rigid_sweep` searches between the events of Earth mode's loop.

Only a level that has a sensor imports these.
"""
