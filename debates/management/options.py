"""The formats' options as flags of the command line."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction
from collections import defaultdict
from typing import Any

from accounts.errors import Refused
from runs.formats import format_named, formats
from runs.options import Option


def add_format_options(parser: ArgumentParser) -> None:
    for name, option, helps in _offered():
        parser.add_argument(
            f"--{option.flag or name.replace('_', '-')}", dest=name, help=helps, **_KINDS[option.kind]
        )
    parser.add_argument("--seats", help="who sits, with commas between (default: the format's usual panel)")
    parser.add_argument(
        "--model", action="append", metavar="SEAT=VENDOR:NAME", help="a seat's own model; may be repeated"
    )


_KINDS: dict[str, dict[str, Any]] = {
    "choice": {},
    "switch": {"action": BooleanOptionalAction},
    "texts": {"action": "append", "metavar": "TEXT"},
}


def _offered() -> list[tuple[str, Option, str]]:
    """Each option once, with what it means to each format that has it."""
    first: dict[str, Option] = {}
    modes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mode, offered in formats().items():
        for option in offered.options:
            first.setdefault(option.name, option)
            modes[option.name][option.help].append(mode)
    return [
        (name, option, " ".join(f"[{', '.join(where)}] {text}" for text, where in modes[name].items()))
        for name, option in first.items()
    ]


def asked_options(mode: str, given: dict[str, Any]) -> dict[str, Any]:
    asked = {name: given[name] for name, _, _ in _offered()}
    for option in format_named(mode).options:
        if option.needs_a_person and asked[option.name] is None:
            asked[option.name] = sys.stdin.isatty()
    roster = None if given["seats"] is None else given["seats"].split(",")
    return asked | {"roster": roster, "models": models_by_seat(given["model"] or ())}


def models_by_seat(pairs: list[str] | tuple[()]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise Refused(f"Write --model as SEAT=VENDOR:NAME, not {pair!r}.")
    return dict(pair.split("=", 1) for pair in pairs)
