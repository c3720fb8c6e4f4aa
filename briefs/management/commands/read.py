from argparse import ArgumentParser
from typing import Any

from briefs.management.files import read_argument
from config import command


class Command(command.Command):
    help = "Print the text that Obelus reads from a brief."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        self.stdout.write(read_argument(file))
