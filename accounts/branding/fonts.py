"""Whether a font can be embedded in a PDF. HarfBuzz reads it, being made for fonts from strangers."""

from typing import Any

from accounts.errors import Refused

OUTLINES = {"glyf", "CFF ", "CFF2"}
EMBEDDING = slice(8, 10)  # fsType, in the OS/2 table
USAGE, RESTRICTED = 0x000F, 0x0002
NO_SUBSETS_OR_OUTLINES = 0x0300


def check_font(content: Any) -> Any:
    """Takes bytes or a blob, and returns its face: of a collection, the first."""
    import uharfbuzz

    face = uharfbuzz.Face(content)
    if not OUTLINES.intersection(face.table_tags) or not face.glyph_count or not face.unicodes:
        raise Refused("The font is damaged, or is not a TrueType or OpenType font (.ttf, .otf or .ttc).")
    rights = int.from_bytes(face.reference_table("OS/2").data[EMBEDDING])
    if rights & USAGE == RESTRICTED or rights & NO_SUBSETS_OR_OUTLINES:
        raise Refused("The font's maker does not allow it to be embedded in a PDF. Choose another.")
    return face
