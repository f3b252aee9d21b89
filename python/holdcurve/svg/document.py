"""The whole document, and its boxes, text and photos."""

import base64
import html
import io
import re

import numpy as np
from PIL import Image

from ..picture.items import (
    CENTRE,
    RIGHT,
    Boxes,
    Item,
    Marks,
    Photo,
    Picture,
    Ribbons,
    Strokes,
    Text,
)
from ..picture.strokes import as_ribbons
from .marks import marks
from .markup import Definitions, filled_in, whole
from .ribbons import ribbons

_FAMILIES = "'Noto Sans CJK JP','Noto Sans JP',Roboto,sans-serif"
_ANCHORS = {CENTRE: ' text-anchor="middle"', RIGHT: ' text-anchor="end"'}
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")
_PHOTO_QUALITY = 92


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))


def _boxes(item: Boxes, height: int) -> str:
    left, bottom, width, tall = map(whole, (item.left, item.bottom, item.width, item.height))
    path = filled_in("M%d %dh%dv%dH%dz", left, height - bottom, width, -tall, left)
    opacity = f' fill-opacity="{item.opacity:.3g}"' if item.opacity < 1 else ""
    return f'<path d="{path}" fill="{item.color}"{opacity}/>' if path else ""


def _text(item: Text, height: int) -> str:
    is_plain = _escaped(joined := "".join(item.texts)) == joined
    texts = list(item.texts if is_plain else map(_escaped, item.texts))
    if item.choice is not None:
        texts = list(map(texts.__getitem__, item.choice.tolist()))
    x, y = whole(item.x), height - whole(item.y)
    attributes = f'font-size="{item.face.size}" fill="{item.color}"{_ANCHORS.get(item.align, "")}'
    if item.is_turned:
        x, y, attributes = -y, x, f'{attributes} transform="rotate(-90)"'
    labels = filled_in('<text x="%d" y="%d">%s</text>', x, y, texts)
    return f"<g {attributes}>{labels}</g>"


def _photo(item: Photo, height: int) -> str:
    tall, width, _ = item.pixels.shape
    image, file = Image.frombytes("RGBa", (width, tall), item.pixels).convert("RGBA"), io.BytesIO()
    if is_opaque := np.all(item.pixels[..., 3] == 255):
        image.convert("RGB").save(file, "JPEG", quality=_PHOTO_QUALITY, subsampling=0)
    else:
        image.save(file, "PNG")
    content = base64.b64encode(file.getbuffer()).decode()
    place = f'x="{round(item.left)}" y="{height - round(item.bottom) - tall}"'
    source = f"data:image/{'jpeg' if is_opaque else 'png'};base64,{content}"
    return f'<image {place} width="{width}" height="{tall}" href="{source}"/>'


def _element(item: Item, height: int, definitions: Definitions) -> str:
    """A Picture's y runs upward, and that of SVG down from `height`."""
    match item:
        case Boxes():
            return _boxes(item, height)
        case Text():
            return _text(item, height)
        case Photo():
            return _photo(item, height)
        case Marks():
            return marks(item, height, definitions)
        case Strokes():
            return ribbons(as_ribbons(item), height, definitions)
        case Ribbons():
            return ribbons(item, height, definitions)
    raise TypeError(f"{item.name} belong to playback, which has no SVG")


def _font_families(picture: Picture) -> str:
    """Text stays text, so it is set in whichever of these fonts the reader has."""
    text = next((item for item in picture.items if isinstance(item, Text)), None)
    own = (
        re.sub(r"[^\w .-]", "", name) for name in (text.face.fonts.own_families() if text else ())
    )
    return "".join(f"'{name}'," for name in own) + _FAMILIES


def document(picture: Picture) -> bytes:
    """A whole SVG file, with no script, style sheet or outside reference."""
    (width, height), definitions = picture.size, Definitions()
    elements = [_element(item, height, definitions) for item in picture.items]
    size = f'width="{width}" height="{height}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        f'font-family="{_font_families(picture)}" xml:space="preserve">'
    )
    background = f'<rect {size} fill="{picture.background}"/>'
    return "\n".join(
        [opening, str(definitions), background, *filter(None, elements), "</svg>"]
    ).encode()
