from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandParser

from accounts.actors import Actor
from accounts.agencies import local_owner, owner_of
from config.command import DatabaseCommand


class AgencyCommand(DatabaseCommand):
    """A command that acts as the owner of the local agency, or of the one that `--agency` names."""

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # Otherwise argparse takes no more positional arguments once it has seen an option.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--agency", help="the agency to act for, by name or id (default: the local one)")

    def handle(self, *args: Any, **options: Any) -> None:
        agency = options["agency"]
        self.act(owner_of(agency) if agency else local_owner(), options)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        raise NotImplementedError
