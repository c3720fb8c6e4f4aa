from argparse import ArgumentParser
from typing import Any

from briefs.management.files import FILE_HELP, open_files
from briefs.uploads.reading import read_files
from config import command


class Command(command.Command):
    help = "Print the text that Obelus reads from a brief's files. It uses no database and no model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", help=FILE_HELP)

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        read = read_files(open_files(files))
        self.stdout.write(read.text)
        for line in (*read.warnings, "Read on this machine, with no model and no database."):
            self.note(line)
