"""How cells look. Inputs are blue on yellow, as in any financial model."""

from typing import Any

from accounts.branding.colours import LIGHT_GROUND, readable_on, text_on
from exports.inks import BAD, GOOD, INK, MUTED, WARN
from exports.look import Look
from exports.office.theme import FONT

POINTS = 10
RULE = "#e3ded2"
MOVED = {"bg_color": "#dcecf5"}
CHANGED = {"bg_color": "#ffd966", "bold": True}
OUTCOMES = {
    "holds": {"font_color": GOOD},
    "fails": {"font_color": "#ffffff", "bg_color": BAD},
    "unknown": {"font_color": WARN, "bg_color": "#fbedbc"},
}
BASE = {"font_name": FONT, "font_size": POINTS, "font_color": INK, "valign": "vcenter"}


def styles_of(look: Look) -> dict[str, dict[str, Any]]:
    brand, accent = (readable_on(LIGHT_GROUND, colour) for colour in (look.colour, look.accent))
    ruled, words = {"bottom": 1, "bottom_color": RULE}, {"text_wrap": True, "align": "left", "indent": 1}
    return {
        "title": {"font_size": 16, "bold": True, "font_color": brand, "align": "left", "indent": 1},
        "banner": {"bold": True, "font_color": accent, "align": "left", "indent": 1},
        "note": words | {"font_color": MUTED},
        "notice": words | {"bg_color": LIGHT_GROUND, "bold": True, "bottom": 2, "bottom_color": "#ffffff"},
        "watched": words | {"bold": True, "font_color": brand},
        "heading": words | {"font_size": 12, "bold": True, "font_color": brand},
        "header": words | {"bold": True, "bg_color": look.colour, "font_color": text_on(look.colour)},
        "group": words | {"bold": True, "bg_color": LIGHT_GROUND},
        "text": words | ruled,
        "number": ruled | {"align": "right"},
        "mark": {"font_size": 8, "font_color": accent, "bold": False, "align": "left"},
        "input": {"font_color": "#0000ff", "bg_color": "#fff8d6", "border": 1, "border_color": "#d9c98a"},
        "total": {"bold": True, "bg_color": LIGHT_GROUND, "top": 1, "top_color": INK, "bottom": 0},
        "under": {"bold": False, "top": 0},
        "name": {"bold": True},
        "sub": {"bold": False},
        "quiet": {"font_color": MUTED},
        "right": {"align": "right", "indent": 0},
        "outcome": {"bold": True, "align": "center", "indent": 0},
        "link": {"font_color": brand, "underline": 1},
    }
