from string import ascii_lowercase

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from autordle.bot.vision.alphabet import UNSEEN, likeliest_letter, likeness_of


def read(image):
    return likeliest_letter(likeness_of(np.asarray(image)))


@pytest.mark.parametrize(("size", "weight", "stretch"), [(14, 0, 1), (30, 1, 0.8), (30, 0, 1.25), (90, 4, 1)])
def test_every_capital_is_read_whatever_its_size_weight_and_width(size, weight, stretch):
    letters = ""
    for letter in ascii_lowercase.upper():
        image = Image.new("L", (2 * size, 2 * size))
        ImageDraw.Draw(image).text((size, size), letter, 180, ImageFont.load_default(size), "mm", stroke_width=weight)
        letters += read(image.resize((round(image.width * stretch), image.height)))
    assert letters == ascii_lowercase


@pytest.mark.parametrize("corners", [[(5, 5), (5, 35), (15, 27), (28, 27)], [(20, 5), (35, 20), (20, 35), (5, 20)]])
def test_a_shape_such_as_a_pointer_is_no_letter(corners):
    image = Image.new("L", (40, 40))
    ImageDraw.Draw(image).polygon(corners, 255)
    assert read(image) == UNSEEN
