"""Sounds follow the energy of an impact, and a crowd of them stays within the device's range."""

import numpy as np

from gravbox.game.window.sound.feature import add_sounds
from gravbox.game.window.sound.mixer import CEILING, MAX_VOICES, Mixer
from gravbox.game.window.sound.tones import MAX_DEPTH, RATE, sample_rate, tone
from gravbox.systems.events import Shattered


class Ear(list):
    works = True

    def play(self, *sound):
        self.append(sound)


def test_a_greater_smash_is_louder_deeper_and_longer_and_a_tide_is_quiet(star):
    add_sounds(star, ear := Ear())
    one = np.array([1])
    for cause, radius, speed in (("impact", 0.02, 0.3), ("impact", 0.02, 9), ("impact", 0.4, 9)):
        for _ in range(3):
            star.frame(1)
        event = Shattered(0, cause, one, [""], one, one[:0], np.zeros(2), radius, speed, 1)
        star.scene.sim.world.events.append(event)
        star.frame(0)
    star.frame(5)
    star.scene.sim.world.events.append(Shattered(**vars(event) | {"cause": "tide", "speed": 0}))
    star.frame(0)
    names, volumes, depths = zip(*ear, strict=True)
    assert names == ("smash", "smash", "smash", "tide")
    assert volumes[0] < volumes[1] < volumes[2] > volumes[3]
    assert sample_rate(depths[0]) > sample_rate(depths[1]) > sample_rate(depths[2])


def test_a_crowd_of_sounds_neither_clips_nor_piles_up():
    mixer, random, mixed = Mixer(), np.random.default_rng(2), np.zeros(5 * RATE)
    voices, played = np.zeros(len(mixed)), 0
    for start in range(0, 3 * RATE, RATE // 60):
        name = random.choice(["smash", "merge", "tide", "bounce"])
        depth = random.integers(-MAX_DEPTH, MAX_DEPTH + 1)
        if volume := mixer.admit(name, random.uniform(0.2, 1), depth):
            samples = tone(name)[
                np.arange(0, len(tone(name)) - 1, sample_rate(depth) / RATE).astype(int)
            ]
            mixed[start : start + len(samples)] += volume * abs(samples)
            voices[start : start + len(samples) - 2] += 1
            played += 1
        mixer.advance(1 / 60)
    assert played > 10 and mixed.max() <= CEILING and voices.max() <= MAX_VOICES
