"""Earth mode's motion: balls that meet in exact events, and pymunk for whatever lasts.

Time goes on in steps. Inside a step every body follows a parabola or a straight line, and the
impacts of balls are events, taken one at a time in order of time. At the end of a step pymunk
solves the lasting contacts, the polygons and the joints. A body is in one of four states.

- FREE: a ball that touches nothing. It flies exactly, and pymunk does not see it.
- HELD: a polygon, a jointed body, or a ball in lasting contact. pymunk steps it. That is the
  leapfrog method: it drifts through the step, and takes all its forces as a kick at the end.
- ASLEEP: held, and at rest with all that it touches. It costs nothing.
- FIXED: the ground, an obstacle, or a pinned body.

In Python, `motion` is the system. It keeps a `scene` in step with the columns, and the scene keeps
pymunk's `space`. `items`, `fixtures`, `outlines` and `linkage` make the tables that `layout`
describes, and the compiled `loop` does the rest on those:

- `flight` plans the paths, under the forces of `fluid` and `step_forces`.
- `grid` finds the neighbours, `encounters` predicts when they meet, and `queue` sorts the events.
- `impacts` resolves an event.
- `solving` runs pymunk through `chipmunk`, with the help of `contacts`, `links` and `sleeping`.
"""
