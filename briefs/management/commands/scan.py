import io
import json
from argparse import ArgumentParser
from typing import Any

from accounts.management.files import open_argument
from briefs.reading import decode
from config import command
from prose.claims import find_claims
from prose.numerals import json_number
from prose.scanner import Quantity, scan, scans_remembered

LARGEST_BYTES = 9_000_000  # a dozen novels; from 10 MB, the decoder checks only samples of a file


class Command(command.Command):
    help = "List the figures, and the claims that need substantiation, in any text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one object for each line")

    def handle(self, *args: Any, file: str, as_json: bool, **options: Any) -> None:
        text = decode(*open_argument(file, LARGEST_BYTES), LARGEST_BYTES)
        # Lines as an editor counts them: `splitlines` would also break at form feeds and the like.
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            self._write_line(number, line.removesuffix("\n"), as_json)

    def _write_line(self, number: int, line: str, as_json: bool) -> None:
        with scans_remembered():
            figures, claims = scan(line), find_claims(line)
        if as_json:
            found = {
                "figures": list(map(_as_json, figures)),
                "claims": [{"text": claim.text, "kind": claim.kind} for claim in claims],
            }
            self.stdout.write(json.dumps({"line": number, **found}))
            return
        rows = [(figure.text, _reading(figure)) for figure in figures]
        rows += [(claim.text, f"{'claim':<8}  {claim.kind}") for claim in claims]
        for text, reading in rows:
            self.stdout.write(f"{number:>5}  {text:<24}  {reading}")


def _as_json(figure: Quantity) -> dict[str, Any]:
    return {"text": figure.text, "value": json_number(figure.value), "high": json_number(figure.high)}


def _reading(figure: Quantity) -> str:
    ends = (f"{end.normalize():,f}" for end in (figure.value, figure.high) if end is not None)
    return f"{figure.kind:<8}  {' to '.join(ends)}"
