"""Limits on input, all far above real charts. docs/reference/limits.md lists them."""

MAX_FILE_BYTES = 32 * 2**20  # as stored, and again once unpacked
MAX_THEME_BYTES = 64 * 2**10
MAX_LYRICS_BYTES = 256 * 2**10
MAX_HIGHLIGHTS = 1000
MAX_CELLS = 500_000  # of a SUS file; the same for the notes or entities of other files
MAX_COMMANDS = 100_000  # SUS lines that are not notes
MAX_SPEED_KEYS = 100_000
MAX_ENTRIES = 10_000  # of a collection
MAX_DIRECTORY_BYTES = 4 * 2**20  # of an archive: about 40,000 members
MAX_JSON_VALUES = 2_000_000
MAX_JSON_DEPTH = 64
MAX_BARS = 20_000
MAX_BEAT = 4 * MAX_BARS  # of any file but SUS, or a builder
MAX_BAR_BEATS = 1024
MAX_SECONDS = 1e6
MAX_SPEED = MAX_TEMPO = 1e12
MAX_GROUP = 500_000
MAX_LANE = 1000  # either side of the stage's left edge
MAX_CONTROL_POINTS = 64  # of one Bezier span
MAX_BEZIER_POINTS = 500_000  # of all spans, once flattened
MAX_AFF_HEADER_BYTES = 64 * 2**10
MAX_ARC_PAIRS = 100_000_000  # of arcs where one ends at the time and height at which another starts
MAX_BENDS = 2_000_000  # speed changes inside segments that they bend
MAX_JUDGEMENTS = 5_000_000  # that a chart lists; its combo may be higher

MAX_SHEET_PIXELS = 170_000_000
MAX_PAINTED_PIXELS = 1_000_000_000  # by the notes and bodies of one picture, which may overlap
MAX_FRAME_OVERDRAW = 50  # times its own area that a frame may paint, where that is more
MAX_CLIP_OVERDRAW = 20  # the same on average, for the frames of a clip
MAX_JACKET_PIXELS = 40_000_000
MAX_FRAME_SIDE = 8192
MAX_VIDEO_SECONDS = 3600
MAX_MUSIC_BYTES = 256 * 2**20  # of a chart's own music, or of music in memory
MAX_SAMPLE_SECONDS = 10
