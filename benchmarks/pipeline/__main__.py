"""Measures Obelus against a plain pipeline. docs/performance.md gives the method."""

import argparse
import sys
from decimal import Decimal, InvalidOperation
from pathlib import Path

from benchmarks.running import set_up_django
from briefs.samples import SAMPLES

WITH_SECTIONS = ("strategy", "campaign")


def dollars(text: str) -> Decimal:
    try:
        if 0 < Decimal(text) < Decimal("Infinity"):
            return Decimal(text)
    except InvalidOperation:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of dollars above zero")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.pipeline", description=__doc__)
    commands = parser.add_subparsers(dest="command")
    simulated = commands.add_parser("simulated", help="the default: the examples' replies at a vendor's pace")
    real = commands.add_parser("real", help="today's models on both sides, with your keys")
    real.add_argument("--limit", type=dollars, required=True, metavar="DOLLARS", help="for both sides in all")
    for command in (simulated, real):
        command.add_argument("--only", nargs="+", choices=SAMPLES, metavar="FORMAT")
    write = commands.add_parser("write", help="an example's document, and one written in sequence")
    judge = commands.add_parser("judge", help="has a model compare those two, blind")
    for command in (write, judge):
        command.add_argument("format", choices=WITH_SECTIONS)
        command.add_argument("folder", type=Path)
        command.add_argument("--limit", type=dollars, default=Decimal(5), metavar="DOLLARS")
    parser.set_defaults(command="simulated", only=None)
    return parser.parse_args()


def main() -> None:
    asked = parse()
    set_up_django()

    from benchmarks.pipeline import blind, real, simulated
    from benchmarks.pipeline.meter import Stopped
    from config.database import database_ready
    from providers.profiles import ProfileError

    try:
        if asked.command == "judge":
            return blind.judge(asked.format, asked.folder, asked.limit)
        with database_ready():
            if asked.command == "write":
                blind.write(asked.format, asked.folder, asked.limit)
            elif asked.command == "real":
                real.measure(asked.only or list(SAMPLES), asked.limit)
            else:
                simulated.measure(asked.only or list(SAMPLES))
    except (Stopped, ProfileError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
