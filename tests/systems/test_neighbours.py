import numpy as np
import pytest

from gravbox.systems.physics.contacts.broad_phase import near_pairs


@pytest.mark.parametrize("seed", range(24))
def test_the_broad_phase_finds_each_overlap_once(seed):
    random = np.random.default_rng(seed)
    n = int(random.integers(0, 700))
    x, y = random.normal(size=(2, n)) * 10.0 ** random.integers(-8, 12)
    reach = x.std() * 0.02 * np.exp(random.normal(size=n) * (seed % 4)) if n else x
    reach[random.random(n) < 0.2 * (seed % 3)] = 0
    x[:1] *= 1e18 if seed % 2 else 1
    solid = random.random(n) < (0.02 if seed % 5 == 0 else 0.7)
    touch = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 <= (reach[:, None] + reach) ** 2
    expected = np.argwhere(np.triu(touch & (solid[:, None] | solid), 1))
    assert sorted(near_pairs(x, y, reach, solid).tolist()) == expected.tolist()
