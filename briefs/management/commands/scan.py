import io
import json
from argparse import ArgumentParser
from typing import Any

from briefs.management.files import open_argument
from briefs.reading import decode
from config import command
from prose.numerals import json_number
from prose.scanner import Quantity, scan

LARGEST_BYTES = 9_000_000  # a dozen novels; from 10 MB, the decoder checks only samples of a file


class Command(command.Command):
    help = "List the figures in any text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one object for each line")

    def handle(self, *args: Any, file: str, as_json: bool, **options: Any) -> None:
        text = decode(*open_argument(file, LARGEST_BYTES), LARGEST_BYTES)
        # Lines as an editor counts them: `splitlines` would also break at form feeds and the like.
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            figures = scan(line.removesuffix("\n"))
            if as_json:
                self.stdout.write(json.dumps({"line": number, "figures": list(map(_as_json, figures))}))
            else:
                for figure in figures:
                    self.stdout.write(f"{number:>5}  {figure.text:<24}  {_reading(figure)}")


def _as_json(figure: Quantity) -> dict[str, Any]:
    return {"text": figure.text, "value": json_number(figure.value), "high": json_number(figure.high)}


def _reading(figure: Quantity) -> str:
    ends = (f"{end.normalize():,f}" for end in (figure.value, figure.high) if end is not None)
    return f"{figure.kind:<8}  {' to '.join(ends)}"
