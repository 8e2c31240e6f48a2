"""What stands still in a level: obstacles, walls and the floor."""

from ....components import Obstacle, Rules

THICK = 8192.0  # m; a ball that is put inside a wall comes out on the right side
ENDLESS = 2.0**30  # m; beyond the Moon


def fixtures(rules: Rules) -> list[Obstacle]:
    """The obstacles, and each wall as one more. A box always has a floor."""
    xs, ys = [], [-THICK] if rules.floor or rules.borders else []
    if rules.borders:
        width, height = rules.borders
        xs, ys = [-width / 2 - THICK, width / 2 + THICK], [*ys, height + THICK]
    return [
        *rules.obstacles,
        *(Obstacle((-ENDLESS, y), (ENDLESS, y), THICK) for y in ys),
        *(Obstacle((x, -ENDLESS), (x, ENDLESS), THICK) for x in xs),
    ]
