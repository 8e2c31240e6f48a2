"""A fast multipole method (FMM) for softened gravity. `method.Multipole` is the entry.

Space is cut into blocks of up to about 10,000 bodies. Each block has a binary tree of cells and
is one task for a thread; together the trees are the forest. An evaluation has these stages:

1. `heavy` sets aside the few bodies that far outweigh the rest, which are summed exactly. The
   other bodies are the swarm.
2. `blocks` chooses the blocks and sorts the bodies into them.
3. `tree` builds the trees and their multipole moments (P2M and M2M), and `opening` gives each
   cell its opening factor.
4. `walk` sorts pairs of cells into far and near, and sums the far field (M2L).
5. `near_field` sums the near pairs body by body (P2P).
6. `forces` passes the local expansions down to the bodies (L2L and L2P) and writes the result.

`energy` and `rate` repeat the walk, to find the potential energy and the fastest pair. `arrays`
and `layout` describe the shared arrays, `expansions` has the series, and `pair_terms` the law for
one pair.

One source serves two and three dimensions: it loops over `table.AXES`, which is a constant for the
compiler.

Throughout, `gm` is G × mass, `softening2` is the square of the softening length, and s is the
softened distance √(r² + softening²). `cell` is an index into the forest, and `local` is the same
index counted from `root`, the first cell of the block. A cell's field is its local expansion.
"""
