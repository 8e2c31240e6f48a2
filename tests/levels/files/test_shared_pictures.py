"""Levels inside pictures, as strangers and other programs may have made them."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image, PngImagePlugin

from gravbox import levels
from gravbox.levels import LevelError, limits
from gravbox.levels.files.pictures import level_chunks, level_in_picture

TEXT = "# by Zoë 🪐\r\nname: Pair\r\nG: 1\r\nbodies:\r\n  - {name: A, mass: 2}\r\n"


def picture(chunks=None, kind="PNG"):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), kind, pnginfo=chunks)
    return file.getvalue()


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def load(tmp_path, data, **overrides):
    (tmp_path / "a.png").write_bytes(data)
    return levels.load(tmp_path / "a.png", overrides)


def test_a_picture_opens_as_its_level_and_takes_overrides(tmp_path):
    level = load(tmp_path, picture(level_chunks(TEXT)), **{"A.mass": "3"})
    assert (level.name, levels.populate(level).mass.tolist()) == ("Pair", [3])


def test_a_text_longer_than_one_chunk_comes_back_whole_and_pillow_still_shows_it():
    text = TEXT + "# " + "🪐" * 600_000
    data = picture(level_chunks(text))
    assert level_in_picture(data) == text.encode()
    assert len(data) < 10_000
    assert "".join(Image.open(io.BytesIO(data)).text.values()) == text


def test_the_level_is_found_after_the_pixels_and_a_huge_image_is_not_decoded():
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 2**30, 2**30, 8, 2, 0, 0, 0))
    ours = chunk(*level_chunks(TEXT).chunks[0][:2])
    data = picture()[:8] + header + chunk(b"IDAT", b"no pixels") + ours + chunk(b"IEND", b"")
    assert level_in_picture(data) == TEXT.encode()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WebP"])
def test_a_picture_with_no_level_says_so(tmp_path, kind):
    with pytest.raises(LevelError, match=r"a\.png: this picture.* has no level in it\. Chat prog"):
        load(tmp_path, picture(kind=kind))


def test_a_mistake_in_a_picture_has_its_line(tmp_path):
    with pytest.raises(LevelError, match=r"a\.png:5: A.mass"):
        load(tmp_path, picture(level_chunks(TEXT.replace("mass: 2", "mass: heavy"))))


def test_a_picture_cannot_read_its_neighbours(tmp_path):
    (tmp_path / "private.csv").write_text("name,x,y,vx,vy,mass\nsecret,1,2,0,0,3\n")
    text = "G: 1\nbodies:\n  - table: {file: private.csv}\n"
    (tmp_path / "own.yaml").write_text(text)
    assert len(levels.populate(levels.load(tmp_path / "own.yaml"))) == 1
    with pytest.raises(LevelError, match=r"a\.png:3: .*no folder"):
        load(tmp_path, picture(level_chunks(text)))


@pytest.mark.parametrize(("pieces", "size"), [(1, 2**20 + 1), (40, 2**20), (1000, 1)])
def test_decompression_is_bounded(pieces, size):
    chunks, packed = PngImagePlugin.PngInfo(), zlib.compress(b"#" * size)
    for number in range(1, pieces + 1):
        chunks.add(b"zTXt", f"gravbox level {number} of {pieces}\0\0".encode() + packed)
    with pytest.raises(LevelError, match="over the limit"):
        level_in_picture(picture(chunks))


def test_a_level_that_is_too_large_to_open_is_not_shared():
    with pytest.raises(LevelError, match="over the limit"):
        level_chunks("#" * (limits.SHARED_BYTES + 1))


def test_a_missing_piece_is_noticed():
    chunks = level_chunks(TEXT + "#" * 300_000)
    del chunks.chunks[1]
    with pytest.raises(LevelError, match="damaged"):
        level_in_picture(picture(chunks))


def test_a_damaged_picture_gives_the_whole_level_or_a_message():
    data, rng = picture(level_chunks(TEXT)), random.Random(1)
    damaged = [data[:end] for end in range(8, len(data))]
    damaged += [data[:at] + rng.randbytes(1) + data[at + 1 :] for at in range(8, len(data))]
    for each in damaged:
        try:
            assert level_in_picture(each) == TEXT.encode()
        except LevelError as error:
            assert "this picture" in str(error)
