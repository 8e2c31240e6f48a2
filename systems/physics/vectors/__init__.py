"""The vector layer: SIMD instructions for loops that numba does not vectorise by itself.

numba vectorises only long, simple loops. With few bodies, and in the multipole method, the
loops are short, so those kernels ask for vector instructions themselves.

- `values` has the vector width `LANES`, and `Value`, whose arithmetic emits LLVM instructions.
- `tracing` has `@traced`, which lets a kernel call a function that is written with `Value`.
- `lanes` uses both to give ordinary kernels a vector that they can treat like a number.

`triples` needs none of these. It has the arithmetic of one geometric vector (x, y, z).
"""
