from dataclasses import dataclass

import pytest
from level_files import mistakes, write

from gravbox.components import Columnar
from gravbox.levels import load, populate, register_component


@register_component
class Heat(Columnar):
    least = 0.0
    kelvin: float = 3.0


@register_component
@dataclass
class Crew:
    captain: str
    size: int = 1


def test_registered_components_load_onto_bodies_and_swarms(tmp_path):
    text = """
        bodies:
          - {mass: 1, components: {heat: {Kelvin: 1e3}, Crew: {captain: 2001}}}
          - ring: {count: 2, distance: 1, components: {Crew: {captain: No, size: 4}}}
    """
    bodies = populate(load(write(tmp_path, text)))
    assert bodies.has(Heat).tolist() == [True, False, False] and bodies.column(Heat)[0] == 1000
    crews = [bodies.extras[serial][Crew] for serial in (1, 2, 3)]
    assert crews == [Crew("2001"), Crew("No", 4), Crew("No", 4)] and crews[1] is not crews[2]


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("os.system: {command: ls}", "no component is named"),
        ("Haet: {}", "did you mean 'Heat'"),
        ("Heat: {kelvin: -1}", "0 or more"),
        ("Heat: {kelvins: 1}", "did you mean 'kelvin'"),
        ("Crew: {size: 2}", "captain"),
        ("Crew: {captain: a, size: many}", "valid integer"),
    ],
)
def test_mistakes(tmp_path, given, says):
    (found,) = mistakes(tmp_path, f"bodies:\n  - mass: 1\n    components: {{{given}}}")
    assert found.startswith("level.yaml:3: ") and says in found


def test_only_data_classes_with_free_names_register():
    class Mass(Columnar):
        pass

    with pytest.raises(TypeError):
        register_component(dict)
    with pytest.raises(ValueError, match="rename"):
        register_component(Mass)
