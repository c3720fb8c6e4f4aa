"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from accounts.downloads import File, attachment

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(headers)
    writer.writerows(map(_never_a_formula, row) for row in rows)
    return file.getvalue()


def _never_a_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


def csv_download(name: str, text: str) -> HttpResponse:
    """With a byte-order mark, without which Excel misreads accents."""
    return attachment(File(name, "text/csv; charset=utf-8", text.encode("utf-8-sig")))
