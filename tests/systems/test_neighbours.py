import numpy as np
import pytest

from gravbox.systems.physics.contacts.broad_phase import near_pairs
from gravbox.systems.physics.dimensions import for_axes


@pytest.mark.parametrize("axes", [2, 3])
@pytest.mark.parametrize("seed", range(24))
def test_the_broad_phase_finds_each_overlap_once(seed, axes):
    random = np.random.default_rng(seed)
    n = int(random.integers(0, 700))
    places = random.normal(size=(axes, n)) * 10.0 ** random.integers(-8, 12)
    size = places[0].std() * (0.02 if axes == 2 else 0.1) if n else 0
    reach = size * np.exp(random.normal(size=n) * (seed % 4))
    reach[random.random(n) < 0.2 * (seed % 3)] = 0
    places[0, :1] *= 1e18 if seed % 2 else 1
    solid = random.random(n) < (0.02 if seed % 5 == 0 else 0.7)
    touch = ((places[:, :, None] - places[:, None]) ** 2).sum(0) <= (reach[:, None] + reach) ** 2
    expected = np.argwhere(np.triu(touch & (solid[:, None] | solid), 1))
    found = for_axes(near_pairs, axes)(np.vstack([places, reach]), solid)
    assert sorted(found.tolist()) == expected.tolist()
