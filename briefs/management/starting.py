"""The arguments by which a command is given a brief."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from accounts.actors import Actor
from accounts.agencies import client_if_named
from accounts.errors import Refused
from briefs.fields import QUESTIONS, points_in
from briefs.management.files import FILE_HELP, open_files
from briefs.models import Brief
from briefs.uploads.actions import add_brief_from, warnings_for


def add_brief_arguments(parser: ArgumentParser, points: Iterable[str] = QUESTIONS) -> None:
    parser.add_argument("brief", metavar="BRIEF", nargs="*", help=f"{FILE_HELP}; several make one brief")
    parser.add_argument("--text", help="the brief itself, in place of a file")
    parser.add_argument("--client", help="whose brief it is: the run starts from what is known about them")
    for point in points:
        parser.add_argument(f"--{point}", help=f"settles: {QUESTIONS[point]}")


def files_given(options: dict[str, Any]) -> list[tuple[str, bytes]]:
    """Before any transaction is opened, since standard input may keep it waiting."""
    if bool(options["brief"]) == (options["text"] is not None):
        raise Refused('Give the brief once: as a file, as - for standard input, or with --text "…".')
    return open_files(options["brief"])


def add_given_brief(actor: Actor, files: list[tuple[str, bytes]], options: dict[str, Any]) -> Brief:
    client = client_if_named(actor, options["client"])
    brief = add_brief_from(actor, options["text"] or "", files, client=client, settled=points_in(options))
    sys.stderr.writelines(f"{warning}\n" for warning in warnings_for(brief))
    return brief
