from argparse import ArgumentParser
from typing import Any

from accounts.actors import Actor
from accounts.management.base import AgencyCommand
from saved.examples import examples, open_example


class Command(AgencyCommand):
    help = "Add the model-written examples to the agency, and print their ids."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("formats", metavar="FORMAT", nargs="*", help="default: every one")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        for name in options["formats"] or [example.format for example in examples()]:
            with actor.tenant():
                run = open_example(actor, name)
                self.stdout.write(f"{run.id}  {name:<8}  {run.title}")
