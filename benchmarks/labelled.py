"""What the benchmarks on labelled text share: reading JSON lines, and the command line."""

import argparse
import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, Protocol


class Scored(Protocol):
    errors: list[str]


def rows(path: Path) -> Iterator[dict[str, Any]]:
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        yield json.loads(line, parse_float=Decimal, parse_int=Decimal)


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / max(whole, 1):.1%})"


def report(score: Callable[[Path], Scored], description: str) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--errors", action="store_true", help="list each miss and each false mark")
    arguments = parser.parse_args()
    for path in arguments.files:
        result = score(path)
        print(f"{path.name}: {result}")
        if arguments.errors:
            print("".join(f"  {error}\n" for error in result.errors), end="")
