"""The limits as docs/limits.md states them."""

import re
from decimal import Decimal

from config import ROOT

ROW = re.compile(r"^\| .+ \| \$?([\d,.]+)( MB)?[a-z ]* \| `([\w.]+)` \|$", re.MULTILINE)
PAGE = (ROOT / "docs/limits.md").read_text(encoding="utf-8")

# By the constant's name, and in its unit.
STATED = {
    name: int(
        Decimal(figure.replace(",", "")) * (2**20 if mb and not name.endswith(("_MB", "MEGABYTES")) else 1)
    )
    for figure, mb, name in ROW.findall(PAGE)
}


def stated(ending):
    (figure,) = (figure for name, figure in STATED.items() if f".{name}".endswith(f".{ending}"))
    return figure
