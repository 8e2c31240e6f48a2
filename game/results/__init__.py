"""Numbers to take away from a run.

| file | job |
|---|---|
| `options` | reads `until` and `every`, and names the option in an error |
| `states` | the bodies at some times, with their primaries and orbits |
| `quantities` | the one list of what can be measured, and how its names are read |
| `columns` | states as the columns of the CSV |
| `sampling` | runs a simulation, and measures it at given times |
| `recording` | `Simulation.record` |
| `formats` | units and decimals, for tables and plots |
| `overview` | what a notebook or a prompt shows of a simulation |
"""
