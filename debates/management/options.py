"""The formats' options as flags of the command line."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from typing import Any

from accounts.errors import Refused
from providers.profiles import PROFILES
from runs.formats import every_option, format_named

KINDS: dict[str, dict[str, Any]] = {
    "choice": {},
    "switch": {"action": BooleanOptionalAction},
    "texts": {"action": "append", "metavar": "TEXT"},
}


def add_format_options(parser: ArgumentParser) -> None:
    for option in every_option():
        flag = f"--{option.flag or option.name.replace('_', '-')}"
        parser.add_argument(flag, dest=option.name, help=option.help.replace("%", "%%"), **KINDS[option.kind])
    add_seating_options(parser)
    add_profile_option(parser)
    saved = parser.add_mutually_exclusive_group()
    saved.add_argument(
        "--roster",
        dest="saved_roster",
        metavar="NAME",
        help="a saved roster, which --seats and --model override (default: the agency's, if it has one)",
    )
    saved.add_argument(
        "--no-roster",
        dest="saved_roster",
        action="store_const",
        const="",
        help="not even the agency's default",
    )


def add_profile_option(parser: ArgumentParser) -> None:
    parser.add_argument("--profile", help=" ".join(f"{name}: {does}" for name, does in PROFILES.items()))


def add_seating_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seats",
        type=lambda names: names.split(","),
        help="who sits, your own seats too, with commas between",
    )
    parser.add_argument(
        "--model", action="append", metavar="SEAT=VENDOR:NAME", help="a seat's own model; may be repeated"
    )


def asked_options(mode: str, given: dict[str, Any]) -> dict[str, Any]:
    asked = {option.name: given[option.name] for option in every_option()}
    for option in format_named(mode).options:
        if option.needs_a_person and asked[option.name] is None:
            asked[option.name] = sys.stdin.isatty()
    models = models_by_seat(given["model"] or ()) or None
    return (
        asked
        | {"roster": given["seats"], "models": models}
        | {n: given[n] for n in ("saved_roster", "profile")}
    )


def models_by_seat(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise Refused(f"Write --model as SEAT=VENDOR:NAME, not {pair!r}.")
    return dict(pair.split("=", 1) for pair in pairs)
