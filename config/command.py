"""Base classes for Obelus's commands. A subclass implements `handle`, and sets `help` to a plain string."""

import io
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand

from accounts.errors import Refused
from config.cli import refuse
from config.database import database_ready, database_running
from config.home import last_address

CLOSED_PIPE = 141  # what a shell reports for SIGPIPE


class Command(BaseCommand):
    requires_system_checks = ()  # they import every view; the tests run them instead
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def run_from_argv(self, argv: list[str]) -> None:
        with command_line_manners():
            super().run_from_argv(argv)

    def print_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False, indent=2))

    def note(self, text: str) -> None:
        """For the person and not for a pipe, but no error, so not in red."""
        self.stderr.write(text, style_func=str)


class DatabaseCommand(Command):
    def execute(self, *args: Any, **options: Any) -> str | None:
        with database_ready():
            return super().execute(*args, **options)


def run_stock_command(command: BaseCommand, argv: list[str]) -> None:
    """Django's own commands, such as `makemigrations` and `shell`, expect the database to be there."""
    with command_line_manners(), database_running():
        command.run_from_argv(argv)


@contextmanager
def command_line_manners() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale: † and ‡ are in every document
    # Unwinding as Ctrl-C does lets the last command out stop the database.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) == signal.SIG_DFL:  # nohup's choice stands
            signal.signal(stop, signal.default_int_handler)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (Refused, ImproperlyConfigured) as refusal:
        refuse(str(refusal))
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE)


def site_address() -> str:
    """Where a link that a command prints should lead."""
    return settings.PUBLIC_URL or last_address()
