"""Writes Sonolus levels, collections, editor saves and game charts, field by field."""

import gzip
import io
import json
import struct
import zipfile

# ---- Sonolus ----

_SPELLINGS = {
    "beat": "#BEAT",
    "bpm": "#BPM",
    "group": "#TIMESCALE_GROUP",
    "speed": "#TIMESCALE",
    "skip": "#TIMESCALE_SKIP",
    "ramp": "#TIMESCALE_EASE",
}


def entity(archetype, name=None, **fields):
    """A field whose value is text is a reference."""
    data = [
        {"name": _SPELLINGS.get(key, key), "ref" if isinstance(value, str) else "value": value}
        for key, value in fields.items()
    ]
    return {"archetype": archetype, "data": data} | ({"name": name} if name else {})


def level(*entities, offset=0):
    """At 60 BPM. The given entities start at number 1."""
    tempo = entity("#BPM_CHANGE", beat=0, bpm=60)
    return json.dumps({"bgmOffset": offset, "entities": [tempo, *entities]}, indent=1).encode()


def next_level(*entities):
    """With the group "g". The given entities start at number 2."""
    return level(entity("#TIMESCALE_GROUP", "g"), *entities)


def note(archetype, name, beat, left=0, right=2, **fields):
    """For Next SEKAI, between two lanes that count from the stage's left edge."""
    place = {"beat": beat, "lane": (left + right) / 2 - 6, "size": (right - left) / 2}
    return entity(f"{archetype}Note", name, **{"group": "g", "connectorEase": 1} | place | fields)


def connector(head, tail, first=None, last=None):
    return entity(
        "Connector", head=head, tail=tail, segmentHead=first or head, segmentTail=last or tail
    )


def collection(levels, members=(), method=zipfile.ZIP_DEFLATED):
    """`levels` has each item of the list with its level data, or with None for no member."""
    archive, items = io.BytesIO(), []
    with zipfile.ZipFile(archive, "w", method) as zip_:
        for number, (item, data) in enumerate(levels):
            items.append({"data": {"url": f"/sonolus/repository/{number}"}, **item})
            if data is not None:
                zip_.writestr(f"sonolus/repository/{number}", gzip.compress(data, mtime=0))
        zip_.writestr("sonolus/levels/list", json.dumps({"pageCount": 1, "items": items}))
        for name, content in members:
            zip_.writestr(name, content)
    return archive.getvalue()


# ---- The game ----


def game_note(id_, beat, category, left=0, right=2, previous=-1, next_=-1, **more):
    place = {"ticks": int(480 * beat), "laneStart": left, "laneEnd": right - 1}
    links = {"id": id_, "previousConnectionId": previous, "nextConnectionId": next_}
    return {"category": category, **place, **links, **more}


def game_chart(*notes, events=()):
    """At 60 BPM. An event is its type, beat and value."""
    listed = [
        {"eventType": type_, "ticks": int(480 * beat), "changeValue": value}
        for type_, beat, value in [*events, (0, 0, 60)]
    ]
    return {"MusicScoreEventDataList": listed, "NoteList": list(notes)}


# ---- MikuMikuWorld ----

# Each as (V, C, U).
SAVE_VERSIONS = [
    *((v, 0, 0) for v in (1, 2, 3, 4)),
    *((4, c, 0) for c in (1, 2, 3, 4, 5, 6)),
    *((4, 6, u) for u in (1, 2, 3, 4)),
]


def _pack(*fields):
    """A float is a float32, a str ends in NUL, and a list is a count and then its records."""
    parts = []
    for field in fields:
        if isinstance(field, list):
            parts += [_pack(len(field)), *field]
        elif isinstance(field, str):
            parts.append(field.encode() + b"\0")
        elif isinstance(field, bytes):
            parts.append(field)
        elif field is not None:
            parts.append(struct.pack("<f" if isinstance(field, float) else "<i", field))
    return b"".join(parts)


def _if(condition, *fields):
    return _pack(*fields) if condition else None


class Save:
    """One version's records. Notes take the newest version's flags, and times are in beats."""

    def __init__(self, version):
        self.v, self.c, self.u = version

    def note(self, beat, left, width, flags=0, flick=0, layer=0, type_=0, ease=0, alpha=1.0):
        lanes = (float(left), float(width)) if self.c >= 6 else (left, width)
        place = _pack(int(480 * beat), *lanes)
        if self.u >= 3:
            return _pack(place, 0, layer, type_, flags, flick or 0, ease, alpha)
        return _pack(place, _if(self.c >= 4, layer), flick, flags & 7)

    def step(self, beat, left, width, flags=0, ease=0, alpha=1.0):
        record = self.note(beat, left, width, flags, None, type_=1, ease=ease, alpha=alpha)
        return _pack(record, _if(self.u < 3, {0: 0, 16: 1, 8: 2}.get(flags & 24), ease))

    def hold(self, start, steps, end, ease=0, guide=0, fake=0, fade=0, color=2, separators=()):
        """`start` and `end` are the arguments of a note."""
        start_flags, end_flags = (point[3] if len(point) > 3 else 0 for point in (start, end))
        first, last = self.note(*start, flick=None, ease=ease), self.note(*end)
        if self.u >= 3:
            flags, listed = (
                start_flags & 1 | 2 * fake | 4 * guide,
                [_pack(*s, 0) for s in separators],
            )
            return _pack(flags, first, fade, color, 0, steps, last, listed)
        flags = start_flags >> 4 | end_flags >> 4 << 1 | 4 * guide | 8 * fake
        looks = _pack(ease, _if(self.c >= 2, fade), _if(self.c >= 3, color))
        return _pack(_if(self.v >= 4, flags), first, looks, steps, last)

    def speed(self, beat, speed, layer=0, skip=0.0, ease=0, hides=0):
        ramp = _if(self.u >= 2, skip, struct.pack("<HH", ease, hides))
        return _pack(int(480 * beat), float(speed), _if(self.c >= 4, layer), ramp)

    def file(self, taps=(), holds=(), damages=(), speeds=(), jacket="art.png", note_speed=0.0):
        """At 60 BPM, and 120 from beat 8; in 4/4, and 7/8 from bar 1; with two layers."""
        v, c, u = self.v, self.c, self.u
        texts = _pack("題", "Designer", "Artist", "C:\\song.mp3", -250.0, _if(v >= 2, jacket))
        metres, tempos = [_pack(1, 7, 8), _pack(0, 4, 4)], [_pack(3840, 120.0), _pack(0, 60.0)]
        markers = _if(v >= 2, [_pack(960, _if(u >= 3, 0, 1))], -1, 1440)
        sections = [
            _pack(texts, _if(c >= 1, 0), _if(u >= 3, 1, 1000)),
            _pack(metres, tempos, _if(v >= 3, [*speeds]), markers),
            _pack([*taps, *damages * (u >= 3)]),
            _pack([*holds]),
            _if(c >= 1, [*damages * (u < 3)]),
            _if(c >= 4, [_pack(name, _if(u >= 4, note_speed)) for name in ("a", "層")]),
            _if(c >= 5, [_pack("chorus", 0)]),
        ]
        sections = [section for section in sections if section]
        header = _pack("CCMMWS", struct.pack("<HH", v, c)) if c else _pack("MMWS", v)
        header = _pack("UCMMWS", u) if u else header
        starts = [len(header) + 4 * len(sections)]
        for section in sections[:-1]:
            starts.append(starts[-1] + len(section))
        return _pack(header, _if(v >= 3, *starts), *sections)
