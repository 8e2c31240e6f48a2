"""The surfaces of bodies in Space. `layers/bodies.py` draws with these.

| file | job |
|---|---|
| `recipes` | What each kind of face is made of |
| `choosing` | The kind and the seed of each body |
| `star_colors` | The colour of a star that gives none |
| `turning` | Each body's pole and meridian, as the eye sees them |
| `lighting` | Where light comes from, and which bodies cast shadows |
| `maps` | Has `face_map.glsl` make each face once, and keeps the textures |
| `charts`, `earth`, `landmarks` | Sketches of the real bodies, which noise then roughens |
| `spheres` | Gathers all that into the shaders' inputs |
| `painter` | Chooses a shader for each body, and draws the small ones |
| `globes`, `close_up` | Draw a large body, and its ground from close by |
"""
