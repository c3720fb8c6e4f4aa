"""The arguments by which a command is given a brief."""

from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from accounts.actors import Actor
from accounts.agencies import client_named
from accounts.errors import Refused
from briefs.actions import add_brief
from briefs.fields import QUESTIONS
from briefs.management.files import read_argument
from briefs.models import Brief


def add_brief_arguments(parser: ArgumentParser, points: Iterable[str] = QUESTIONS) -> None:
    parser.add_argument("brief", metavar="BRIEF", nargs="?", help="a text file, or - for standard input")
    parser.add_argument("--text", help="the brief itself, in place of a file")
    parser.add_argument("--client", help="whose brief it is: the run starts from what is known about them")
    for point in points:
        parser.add_argument(f"--{point}", help=f"settles: {QUESTIONS[point]}")


def text_given(options: dict[str, Any]) -> str:
    """Before any transaction is opened, since standard input may keep it waiting."""
    if (options["brief"] is None) == (options["text"] is None):
        raise Refused('Give the brief once: as a file, as - for standard input, or with --text "…".')
    return str(options["text"]) if options["brief"] is None else read_argument(options["brief"])


def add_given_brief(actor: Actor, text: str, options: dict[str, Any]) -> Brief:
    settled = {point: options[point] for point in QUESTIONS if options.get(point) is not None}
    client = client_named(actor, options["client"]) if options["client"] else None
    return add_brief(actor, text, client=client, settled=settled)
