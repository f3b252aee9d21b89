"""A driver with smaller limits draws the same pictures."""

import contextlib

import numpy as np
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.gl import context

from support import SUS, difference, hold

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (180, 320, 3), np.uint8))


@contextlib.contextmanager
def limited_to(side):
    """Gives the size of each texture that is made meanwhile."""
    painter, sizes = context.run(lambda painter: painter), []
    make = painter.context.texture

    def noting(size, *others, **settings):
        sizes.append(size)
        return make(size, *others, **settings)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(painter, "max_texture_size", side)
        patch.setattr(painter, "max_size", side)
        patch.setattr(painter.context, "texture", noting)
        yield painter, sizes


def test_a_sheet_is_the_same_from_small_textures_and_tiles():
    options = {"jacket": NOISE, "lyrics": "0: 青い/坂道\n1: slope", "bars": (0, 2)}
    with limited_to(67) as (_, sizes):
        small = hc.render_sheet(SUS, **options)
    assert np.max(sizes) == 67
    assert difference(small, hc.render_sheet(SUS, **options)) <= 1


def test_a_background_larger_than_any_texture_shows_whole():
    with limited_to(50) as (painter, sizes):
        painter.max_size = 320
        small = hc.render_frame(SUS, 2.5, size=(320, 180), background=NOISE)
    assert np.max(sizes) == 50
    assert difference(np.asarray(small)[45:65, :60], np.asarray(NOISE)[45:65, :60]) == 0
    assert difference(small, hc.render_frame(SUS, 2.5, size=(320, 180), background=NOISE)) == 0


def test_what_cannot_be_split_names_the_limit():
    eases = [hc.ease("out_back", overshoot=number) for number in range(20)]
    with limited_to(64):
        with pytest.raises(ValueError, match="320x180 is past this OpenGL's limit of 64 px"):
            hc.render_frame(SUS, 0, size=(320, 180))
        with pytest.raises(ValueError, match="texture of 80x1 is past this OpenGL's limit of 64"):
            hc.Renderer(8, 8).draw(hold(eases), y=(0, 1))
