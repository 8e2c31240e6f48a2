"""Finding contacts in Space mode, and what they lead to.

Contacts are sought on a *path*, an array of shape (bodies, quantities, terms). `path[i, k]` holds
the coefficients of a polynomial in the share of the step, lowest power first. The first AXES
quantities are body i's position. The next AXES, if there are any, are its velocity.

A contact is a *pair* of rows of `Bodies`. A negative second member stands for a wall.

- `lookout` asks the watches of `watch`, `pair_watch` and `walls` whether a step must be swept.
- `broad_phase` and `filtering` choose the pairs, `pairs` and `curves` find when they touch, and
  `earliest` picks the first.
- `outcomes` lists what a contact leads to: `merging`, or the `impacts`, on a pair's `geometry`.
- `lasting` keeps the contacts that go on, and `support` holds up the bodies that rest.
"""
