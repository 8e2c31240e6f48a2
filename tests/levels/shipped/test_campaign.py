"""Every mission can be won, by its solution and by a hand, and not by waiting."""

import numpy as np
import pytest
from hand import by_hand, by_the_words
from lazy import blind_drops, lazy_plays

from gravbox.game.cli import main
from gravbox.game.missions.proof import play_out
from gravbox.game.missions.walkthrough import BUILDING, walkthrough
from gravbox.levels import load, shipped

CAMPAIGN = {name: level for name in shipped() if (level := load(name)).goals}


def test_the_campaign_is_in_chapters_and_has_both_modes():
    """The hundreds of `order` say which chapter a mission is in."""
    levels = CAMPAIGN.values()
    assert len({level.order for level in levels}) == len(levels)
    chapters = {(level.order // 100, level.chapter) for level in levels}
    assert len(chapters) == len(dict(chapters)) == len({title for _, title in chapters if title})
    assert len(levels) >= 38 and {level.mode for level in levels} == {"space", "earth"}
    assert all(level.group == "Missions" and level.hint and level.stars for level in levels)


@pytest.mark.parametrize("name", CAMPAIGN)
def test_the_solution_earns_three_stars_and_waiting_loses(name, capsys):
    assert main(["check", "--solve", name]) == 0
    assert "the solution wins 3 stars" in capsys.readouterr().out


@pytest.mark.parametrize("name", CAMPAIGN)
def test_a_hand_wins_too(name):
    level, random = CAMPAIGN[name], np.random.default_rng(7)
    for _ in range(8):
        actions = by_hand(level, random)
        assert actions != list(level.solution)
        assert play_out(level, actions, level.limits.time).state == "won", actions


@pytest.mark.parametrize("name", [name for name in CAMPAIGN if CAMPAIGN[name].launcher])
def test_half_the_speed_loses(name):
    level = CAMPAIGN[name]
    weak = [x.model_copy(update={"launch": np.divide(x.launch, 2)}) for x in level.solution]
    assert play_out(level, weak, level.limits.time).state == "lost"


@pytest.mark.parametrize("name", CAMPAIGN)
def test_doing_just_what_the_hint_says_earns_three_stars(name):
    level = CAMPAIGN[name]
    lines = walkthrough(level, level.warp.start)
    actions = [by_the_words(level, line) for line in lines if line != BUILDING]
    if BUILDING in lines:  # a hand follows the outlines
        actions += [x for x in by_hand(level, np.random.default_rng(0)) if x.place]
    assert play_out(level, actions, level.limits.time).stars == 3, actions


@pytest.mark.slow
@pytest.mark.parametrize("name", CAMPAIGN)
def test_no_lazy_play_earns_three_stars(name):
    level = CAMPAIGN[name]
    for actions, until in lazy_plays(level):
        assert play_out(level, actions, until).stars < 3, actions


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CAMPAIGN if CAMPAIGN[name].kit])
def test_parts_dropped_by_chance_do_not_earn_three_stars(name):
    level = CAMPAIGN[name]
    stars = [play_out(level, drop, level.limits.time).stars for drop in blind_drops(level, 12)]
    assert 3 not in stars
