"""A document as one HTML file, in the agency's brand. It runs no script and asks no address for anything."""

import mimetypes
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.branding.brands import Brand
from exports.editions import Edition, wording_of
from exports.html.blocks import DocumentWriter
from exports.html.report import report_context
from exports.html.still import StillCards, StillFigures
from exports.look import Look

STYLES = Path(__file__).parents[2] / "static" / "css"
SHEETS = ("base", "controls", "tables", "figures", "document", "charts", "standalone")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
FONT_FACE = re.compile(r"@font-face \{[^}]*unicode-range: ([^;]+);[^}]*\}")
CODE_POINTS = re.compile(r"U\+(\w+)(?:-(\w+))?")
ADDRESS = re.compile(r"url\((\.[^)]+)\)")


def render(edition: Edition, look: Look) -> bytes:
    return page_of(edition, look).encode()


def page_of(edition: Edition, look: Look, note: str = "") -> str:
    cards = StillCards(StillFigures(edition), wording_of(edition).phrases, edition.findings, may_record=False)
    context = report_context(DocumentWriter(cards, has_script=False))
    text = context["sections"] + edition.sheet.spell(edition.delivered.title) + look.agency
    return render_to_string("exports/standalone.html", context | framed(look, text) | {"note": note})


def framed(look: Look, text: str) -> dict[str, Any]:
    """The context of `exports/alone.html`. Of the fonts, it carries those that `text` needs."""
    brand = Brand(look.agency, look.colour, look.accent, logo_address="", stylesheet_address="")
    styles = _embedded(_for_characters(_stylesheet(), set(map(ord, text)))) + brand.stylesheet
    digest = b64encode(sha256(styles.encode()).digest()).decode()
    return {
        "agency": look.agency,
        "logo": look.logo and _data_address("image/png", look.logo),
        "styles": SafeString(styles),
        "policy": f"default-src 'none'; style-src 'sha256-{digest}'; font-src data:; img-src data:",
    }


@cache
def _stylesheet() -> str:
    def read(name: str) -> str:
        return COMMENT.sub("", (STYLES / f"{name}.css").read_text(encoding="utf-8"))

    return "".join(map(read, SHEETS)) + f"@media print {{{read('print')}}}"


def _for_characters(styles: str, used: set[int]) -> str:
    def if_used(face: re.Match[str]) -> str:
        ranges = [(int(low, 16), int(high or low, 16)) for low, high in CODE_POINTS.findall(face[1])]
        return face[0] if any(low <= point <= high for point in used for low, high in ranges) else ""

    return FONT_FACE.sub(if_used, styles)


def _embedded(styles: str) -> str:
    return ADDRESS.sub(lambda address: f"url({_file_address(STYLES / address[1])})", styles)


@cache
def _file_address(path: Path) -> str:
    return _data_address(mimetypes.guess_type(path)[0] or "font/woff2", path.read_bytes())


def _data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
