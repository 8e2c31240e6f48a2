import gc
import weakref

from gravbox.game.window.model.garbage import Freezer


class Level:
    def __init__(self):
        self.itself = self  # only the collector can free it


def test_a_level_is_hidden_from_the_collector_until_the_next_one_settles():
    freezer, first, second = Freezer(), Level(), Level()
    try:
        freezer.settled(first)
        assert not any(each is first for each in gc.get_objects())
        gone, first = weakref.ref(first), None
        freezer.settled(second)
        assert gone() is None
    finally:
        freezer.close()
    assert gc.get_freeze_count() == 0
