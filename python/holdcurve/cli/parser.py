"""The command line's grammar. Rendering options come from their definitions in options.py."""

import argparse
from collections.abc import Callable, Collection

from .._version import __version__
from ..option_kinds import seconds
from ..options import FrameOptions, LookOptions, Options, ReadOptions, SheetOptions, VideoOptions
from ..output.containers import CONTAINERS, PICTURES, SHEETS
from . import commands, exports
from .doctor import doctor


def _as_typed(value: object) -> str:
    return "x".join(map(str, value)) if isinstance(value, tuple) else str(value).removesuffix(".0")


def _add_options(parser: argparse.ArgumentParser, kind: type[Options]) -> None:
    options = kind.definitions()
    for name, option in options.items():
        shows_default = option.default and not isinstance(option.default, bool)
        usual = f" (default: {_as_typed(option.default)})" if shows_default else ""
        flag = f"--{name.replace('_', '-')}"
        group = parser.add_mutually_exclusive_group() if option.other_flags else parser
        group.add_argument(flag, default=None, help=option.help + usual, **option.flag)
        for other, settings in option.other_flags.items():
            group.add_argument(other, dest=name, **settings)
    parser.set_defaults(option_names=list(options))


def _add_batch(parser: argparse.ArgumentParser, suffixes: Collection[str]) -> None:
    kinds = [suffix[1:] for suffix in suffixes]
    parser.set_defaults(usual_kind=kinds[0])
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="chart files, or folders of them; - for standard input",
    )
    parser.add_argument(
        "-o",
        "--out",
        required=True,
        help=f"a {', '.join(suffixes)} file; for many charts, a folder",
    )
    parser.add_argument(
        "--to",
        choices=kinds,
        help=f"the kind of output in a folder (default: {kinds[0]}), or of standard output, -o -",
    )
    many = parser.add_argument_group("many charts")
    many.add_argument(
        "--metadata",
        metavar="FILE",
        help="JSON with a title, jacket or other options for each chart",
    )
    many.add_argument(
        "--workers", type=int, metavar="N", help="jobs at a time (default: one for each core)"
    )
    many.add_argument("--report", metavar="FILE", help="write every chart's result as JSON")
    many.add_argument("--scheduler", metavar="ADDRESS", help="render on this Dask cluster")


def _add_glsl(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="an easing's name or spec")
    parser.add_argument("-o", "--out", metavar="FILE", help="write it here instead")
    lanes = parser.add_mutually_exclusive_group()
    lanes.add_argument(
        "--grid",
        nargs=2,
        type=float,
        metavar=("FIRST", "STEP"),
        help="the records' grid (default: -8 0.0625)",
    )
    lanes.add_argument("--lanes", nargs="+", type=float, metavar="LANE", help="their lane table")
    lanes.add_argument(
        "--wide", action="store_true", help="for wide records, with any number of easings"
    )


def _add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="an easing's name or spec (default: every name)"
    )
    parser.add_argument("-o", "--out", metavar="FILE", help="the JSON file (default: print it)")
    parser.add_argument(
        "--float32", action="store_true", help="for an engine that computes in float32"
    )


def build_parser() -> argparse.ArgumentParser:
    """The parser. Each command sets `run`, which takes the parsed arguments."""
    parser = argparse.ArgumentParser(
        "holdcurve", description="Draw rhythm-game charts, and export their curves."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        sub.set_defaults(run=run)
        return sub

    sheet = command(commands.sheet)
    _add_batch(sheet, SHEETS)
    _add_options(sheet, SheetOptions)

    frame = command(commands.frame)
    frame.add_argument("input", metavar="INPUT", help="a chart file")
    frame.add_argument(
        "--at", required=True, type=seconds, metavar="SECONDS", help="the time from beat 0"
    )
    frame.add_argument("-o", "--out", required=True, help=f"a {', '.join(PICTURES)} file")
    _add_options(frame, FrameOptions)

    video = command(commands.video)
    _add_batch(video, CONTAINERS)
    _add_options(video, VideoOptions)

    info = command(commands.info)
    info.add_argument("input", metavar="INPUT", help="a chart file")
    info.add_argument("--json", action="store_true", help="print JSON")
    _add_options(info, ReadOptions)

    demo = command(commands.demo)
    demo.add_argument(
        "-o", "--out", default="demo.png", help="a picture or a video (default: %(default)s)"
    )
    _add_options(demo, LookOptions)

    _add_glsl(command(exports.glsl))
    _add_vectors(command(exports.vectors))
    command(doctor)
    return parser
