"""What stands still in a level: obstacles, walls and the floor."""

from ...components import Obstacle, Rules

THICK = 8192.0  # m; a ball that is put inside a wall comes out on the right side
ENDLESS = 2.0**30  # m; beyond the Moon


def fixtures(rules: Rules) -> list[Obstacle]:
    """The obstacles, and each wall as one more."""

    def level(y: float) -> Obstacle:
        return Obstacle((-ENDLESS, y), (ENDLESS, y), THICK)

    found = [*rules.obstacles, level(-THICK)] if rules.floor else [*rules.obstacles]
    if rules.borders:
        width, height = rules.borders
        sides = -width / 2 - THICK, width / 2 + THICK
        found += [
            level(height + THICK),
            *(Obstacle((x, -ENDLESS), (x, ENDLESS), THICK) for x in sides),
        ]
    return found
