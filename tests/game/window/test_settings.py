"""Settings persist, and a bad file neither crashes the game nor is destroyed."""

import pytest

from gravbox.game.window.storage.settings import Settings


def test_two_windows_keep_each_others_settings(tmp_path):
    path = tmp_path / "new" / "settings.json"
    first, second = Settings(path), Settings(path)
    first.set("theme", "light")
    second.set("scale", 2)
    later = Settings(path)
    assert (later.get("theme", "dark"), later.get("scale", 1.0)) == ("light", 2.0)
    assert later.get("theme", 0) == 0  # a value of the wrong type


@pytest.mark.parametrize("damage", [b'{"theme": ', b"[1]", b"\xff\x00\xfe", b""])
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    path = tmp_path / "settings.json"
    path.write_bytes(damage)
    settings = Settings(path)
    assert str(path) in settings.problem and settings.get("theme", "dark") == "dark"
    settings.set("theme", "light")
    assert Settings(path).get("theme", "dark") == "light"
    assert (tmp_path / "settings.damaged-1.json").read_bytes() == damage


def test_settings_that_cannot_be_written_last_for_the_sitting(tmp_path):
    (tmp_path / "folder").write_text("a file is in the way")
    settings = Settings(tmp_path / "folder" / "settings.json")
    settings.set("theme", "light")
    assert settings.get("theme", "dark") == "light" and "cannot be saved" in settings.problem
