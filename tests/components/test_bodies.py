import math

import pytest

from gravbox.components import Bodies, BodyError, Columnar, Mass, Name, Pinned, Position, Trail


class Engine(Columnar):
    thrust: float = 5.0
    fuel: float = 1.0


def table(count):
    bodies = Bodies()
    bodies.append(count)
    return bodies


def test_a_component_takes_its_fields_like_a_dataclass():
    assert Engine(fuel=2).values() == (5, 2)
    assert repr(Position(1, y=2)) == "Position(x=1.0, y=2.0)"
    with pytest.raises(TypeError, match=r"takes \(x, y, z\)"):
        Position(1, 2, 3, 4)


@pytest.mark.parametrize("value", [-1, math.nan, math.inf, "heavy", None])
def test_a_bad_mass_is_refused_where_it_is_written(value):
    with pytest.raises(BodyError, match="mass is"):
        Mass(value)


def test_a_view_follows_its_body_as_rows_move():
    bodies = table(3)
    view = Position.view(bodies, 3)
    view.y = 7
    bodies.remove(0)
    bodies.append(100)
    assert (view.y, bodies.position[1, 1]) == (7, 7)


def test_bodies_without_a_component_hold_its_defaults():
    bodies = table(3)
    bodies.put(Engine, 1, (9, 9))
    bodies.put(Pinned, 2)
    assert bodies.column(Engine).tolist() == [[5, 1], [9, 9], [5, 1]]
    bodies.drop(Engine, 1)
    bodies.drop(Trail, 0)
    assert Engine not in bodies.kinds and bodies.column(Engine)[1].tolist() == [5, 1]
    assert bodies.has(Pinned).tolist() == [False, False, True]
    assert bodies.column(Trail).tolist() == [0, 2000, 2000]


def test_serials_are_never_used_twice():
    bodies = table(2)
    earlier = bodies.copy()
    bodies.append(1)
    bodies.become(earlier)
    bodies.extend(earlier)
    assert bodies.serial.tolist() == [1, 2, 4, 5]


def test_a_check_names_the_body_and_the_field():
    bodies = table(2)
    bodies.put(Name, 1, "Io")
    bodies.position[1, 1] = math.nan
    with pytest.raises(BodyError, match="Io: position is nan"):
        bodies.check()
