"""A custom force: electric charges in a box. Run it with `python examples/charges.py`.

Watch opposite charges pair up and like ones keep apart. The force is a numba function, so it
stays inside the compiled loop; without the decorator it works as well, only slower.
"""

import numba

from gravbox.components import Columnar
from gravbox.game import Simulation, Stage, play
from gravbox.levels import register_component


@register_component  # so that levels and saves can hold it
class Charge(Columnar):
    amount: float = 0.0


@numba.njit
def coulomb(stage: Stage) -> None:
    """Coulomb's law with a constant of 1. `stage.columns` holds what `reads` asked for."""
    place, charge = stage.position, stage.columns[:, 0]
    for i in range(len(charge)):
        for j in range(len(charge)):
            if i != j and charge[i] * charge[j] != 0:
                dx, dy = place[i, 0] - place[j, 0], place[i, 1] - place[j, 1]
                push = charge[i] * charge[j] / (dx * dx + dy * dy) ** 1.5 / stage.mass[i]
                stage.acceleration[i, 0] += push * dx
                stage.acceleration[i, 1] += push * dy


def build() -> Simulation:
    def ions(amount: float, color: str) -> dict[str, object]:
        return {
            "count": 6,
            "box": {"width": 16, "height": 9},
            "mass": 1,
            "radius": 0.2,
            "speed": [0, 1],
            "color": color,
            "components": {"Charge": {"amount": amount}},
        }

    sim = Simulation(
        name="Charges",
        G=0,
        units="own",
        collisions="bounce",
        borders={"width": 16, "height": 9},
        trails={"duration": 3},
        warp=1,
        bodies=[{"random": ions(2, "coral")}, {"random": ions(-2, "sky")}],
    )
    sim.add_force(coulomb, reads=(Charge,))
    return sim


if __name__ == "__main__":
    play(build())
