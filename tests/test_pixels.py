"""The pixel conversions, against their definitions and an independent decoder."""

import io
import zlib

import numpy as np
import pytest
from PIL import Image

from holdcurve import _core
from holdcurve.output.png import write_png


def noise(height, width):
    return np.random.default_rng(width).integers(0, 256, (height, width, 4), np.uint8)


def test_yuv_is_limited_range_bt709():
    rgba = noise(6, 70)
    y, u, v = np.empty((6, 80), np.uint8), np.empty((3, 40), np.uint8), np.empty((3, 40), np.uint8)
    _core.to_yuv420(rgba, y, u, v)
    rgb = rgba[..., :3] / 255
    luma = rgb @ [0.2126, 0.7152, 0.0722]
    assert np.abs(y[:, :70] - (16 + 219 * luma)).max() <= 0.51
    for plane, chroma in ((u, (rgb[..., 2] - luma) / 1.8556), (v, (rgb[..., 0] - luma) / 1.5748)):
        assert (
            np.abs(plane[:, :35] - (128 + 224 * chroma.reshape(3, 2, 35, 2).mean((1, 3)))).max()
            <= 0.51
        )


def test_unpremultiply():
    rgba = noise(9, 37)
    rgba[..., :3] = np.minimum(rgba[..., :3], rgba[..., 3:])
    expected = 255.0 * rgba[..., :3] / np.maximum(rgba[..., 3:], 1)
    _core.unpremultiply(rgba)
    assert np.abs(rgba[..., :3] - expected).max() <= 0.501


@pytest.mark.parametrize("width", [1, 2, 15, 16, 17, 85, 86, 87, 88, 173, 1000, 23_000])
@pytest.mark.parametrize("busy", [0, 0.002, 0.2, 1])
def test_png_decodes_to_its_pixels(width, busy):
    rng = np.random.default_rng(5)
    changes = noise(40, width) * (rng.random((40, width, 1)) < busy)
    changes[7] = changes[7, 0]
    rgba, file = changes.cumsum(axis=0, dtype=np.uint8), io.BytesIO()
    write_png(file, (width, 40), [rgba[:1], rgba[1:25], rgba[25:]])
    Image.open(file).verify()
    stream = b"".join(part[:-8] for part in file.getvalue().split(b"IEND")[0].split(b"IDAT")[1:])
    assert len(zlib.decompress(stream)) == 40 * (1 + 3 * width)  # which checks the Adler-32
    np.testing.assert_array_equal(Image.open(file), rgba[..., :3])
