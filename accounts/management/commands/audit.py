from argparse import ArgumentParser
from dataclasses import fields
from datetime import date
from typing import Any, get_args
from uuid import UUID

from accounts.actors import Actor, Door
from accounts.errors import Refused
from accounts.integrations.history import Search, details_in_words, export_history, history_for, in_words
from accounts.management.base import AgencyCommand
from accounts.management.tables import print_table
from accounts.models import AuditEntry


def day(text: str) -> date:
    """argparse names a bad value after this function."""
    return date.fromisoformat(text)


class Command(AgencyCommand):
    help = "Show who did what, newest first, or export it as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--person", metavar="EMAIL")
        parser.add_argument("--action", help="such as run.started, or run for all of its kind")
        parser.add_argument("--door", choices=get_args(Door))
        parser.add_argument("--key", type=UUID, metavar="ID", help="what was done with this API key")
        parser.add_argument("--subject", metavar="ID", help="what was done to this run, brief or other")
        parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="this day or later, in UTC")
        parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="this day or earlier, in UTC")
        parser.add_argument("--limit", type=int, default=50, help="how many to show (default: 50)")
        parser.add_argument("--csv", action="store_true", help="print every entry that matches, as CSV")

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        if options["limit"] < 1:
            raise Refused("--limit must be 1 or more.")
        search = Search(
            **{field.name: options[field.name] for field in fields(Search) if options[field.name]}
        )
        # Printed once the transaction is over: a closed pipe must not undo the record of an export.
        with actor.tenant():
            exported = export_history(actor, search) if options["csv"] else ""
            entries = [] if exported else list(history_for(actor, search)[: options["limit"]])
        if exported:
            self.stdout.write(exported, ending="")
        else:
            print_table(
                ("Time (UTC)", "Person", "Door", "Action", "Subject", "Details"), map(_cells, entries)
            )


def _cells(entry: AuditEntry) -> list[str]:
    return [
        f"{entry.time:%Y-%m-%d %H:%M:%S}",
        entry.user.email,
        f"{entry.door} ({entry.key_name})" if entry.key_name else entry.door,
        in_words(entry.action),
        entry.subject_name or f"{entry.subject_kind} {entry.subject}",
        "; ".join(details_in_words(entry)),
    ]
