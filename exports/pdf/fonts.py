"""The fonts that a PDF can embed: the bundled ones, and the machine's."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import uharfbuzz
from reportlab.pdfbase.ttfonts import TTFontFile
from xhtml2pdf.opentype import to_truetype

from accounts.branding.fonts import check_font
from accounts.errors import Refused
from exports.paged import FONTS

MACHINE_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
)
SUFFIXES = (".ttf", ".otf", ".ttc")
REGULAR_WEIGHT = 400


@cache
def bundled_characters() -> frozenset[str]:
    faces = (check_font(path.read_bytes()) for path in FONTS.glob("*-regular.ttf"))
    return frozenset(chr(code) for face in faces for code in face.unicodes)


def machine_font_for(letters: Collection[str]) -> Any:
    """The face that draws most of them, and of equals the plainest. None if no face draws any."""
    best, best_score = None, (0, 0.0)
    paths = (path for folder in MACHINE_FOLDERS for path in Path(folder).expanduser().rglob("*"))
    for path in sorted(path for path in paths if path.suffix.lower() in SUFFIXES):
        with suppress(Refused, uharfbuzz.HarfBuzzError):
            face = check_font(uharfbuzz.Blob.from_file_path(path))
            codes, style = face.unicodes, uharfbuzz.Font(face).get_style_value
            oddness = abs(style(uharfbuzz.StyleTag.WEIGHT) - REGULAR_WEIGHT)
            oddness += abs(style(uharfbuzz.StyleTag.WIDTH) - 100) + 1000 * style(uharfbuzz.StyleTag.ITALIC)
            if (score := (sum(ord(letter) in codes for letter in letters), -oddness)) > best_score:
                best, best_score = face, score
    return best


def cut_down(face: Any, characters: Collection[str]) -> bytes:
    """Only these characters, since converting a whole Chinese font for the PDF would take a minute."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update({ord(" "), *map(ord, characters)})
    wanted.layout_feature_tag_set.clear()
    if face.has_var_data:
        wanted.pin_all_axes_to_default(face)
        wanted.pin_axis_location(face, "wght", REGULAR_WEIGHT)
    try:
        font: bytes = to_truetype(uharfbuzz.subset(face, wanted).blob.data)
        is_whole = set(map(ord, characters)) <= TTFontFile(BytesIO(font)).charToGlyph.keys()
    except Exception:  # three libraries read it, each with errors of its own
        is_whole = False
    if not is_whole:  # xhtml2pdf would only log it, and print boxes
        raise Refused("A font that this document needs is damaged. Add another under Settings, Brand.")
    return font
