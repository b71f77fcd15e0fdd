import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from explorer.catalogue.images import generate
from explorer.data.images import FORMATS, MAX_SIDE, read_image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


SUN = Image.fromarray(generate("sun", 16))


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_read(kind):
    greys, note = read_image(
        saved(SUN, kind, quality=100) if kind in ("JPEG", "WEBP") else saved(SUN, kind)
    )
    np.testing.assert_allclose(greys, SUN, atol=3)
    assert note == "Read 16 × 16 pixels as a grey image."


def test_a_large_image_is_scaled_down_and_says_so():
    greys, note = read_image(saved(Image.new("RGB", (2048, 1024), "white")))
    assert greys.shape == (MAX_SIDE // 2, MAX_SIDE)
    assert note.endswith("scaled it down to 512 × 256.")


def test_deep_transparent_and_turned_images_look_as_they_should():
    deep = Image.fromarray(np.array([[0, 20_000, 60_000]], np.uint16))
    assert read_image(saved(deep))[0].tolist() == [[0, 85, 255]]
    assert read_image(saved(Image.new("RGBA", (1, 1))))[0].tolist() == [[255]]
    sideways = Image.Exif()
    sideways[0x0112] = 6
    assert read_image(saved(Image.new("L", (4, 2)), "JPEG", exif=sideways))[0].shape == (4, 2)


@pytest.mark.parametrize(("side", "message"), [(7_000, "7,000 × 7,000"), (10**6, "far more")])
def test_enormous_dimensions_are_refused_from_the_header(side, message):
    # The pixels that follow are those of a small image, so decoding would report damage instead.
    small = saved(SUN)
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    with pytest.raises(ValueError, match=message):
        read_image(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "not an image"), (b"x,y\n1,2\n", "not an image"), (saved(SUN)[:-40], "damaged")],
    ids=["empty", "text", "cut short"],
)
def test_other_files_are_refused(content, message):
    with pytest.raises(ValueError, match=message):
        read_image(content)


@given(st.sampled_from(FORMATS), st.integers(0, 120), st.integers(0, 255))
def test_a_damaged_byte_gives_an_image_or_a_sentence(kind, place, byte):
    content = bytearray(saved(SUN, kind))
    content[place % len(content)] = byte
    try:
        outcome = read_image(bytes(content))[1]
    except ValueError as error:
        outcome = str(error)
    assert outcome.startswith(("Read", "That", "An image"))


@pytest.mark.parametrize(("size", "shape"), [((2000, 3), (1, 512)), ((1, 5000), (512, 1))])
def test_a_sliver_keeps_at_least_one_pixel(size, shape):
    file = io.BytesIO()
    Image.new("L", size).save(file, "PNG")
    assert read_image(file.getvalue())[0].shape == shape
