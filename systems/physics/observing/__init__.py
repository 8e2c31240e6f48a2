"""Looks at a run from inside compiled code, without changing it.

| file | job |
|---|---|
| `addresses` | lets one kernel call the very machine code of another |
| `observed_loop` | calls an integrator's loop, and between calls takes samples and seeks passages |
| `passages` | finds apsides and transits on the path of one step |
| `finder` | turns what is watched into arrays for that kernel, and its results into events |

None of these reads `table.AXES`, so each is compiled once for all integrators and dimensions.
"""
