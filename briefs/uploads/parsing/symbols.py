"""What Office stores as a place in a symbol font, such as the arrow that it makes of a typed "-->"."""

from briefs.uploads.parsing.parsed import TICKS

PRIVATE_USE = 0xF000  # a place is given with or without this added
UNKNOWN = "◆"  # never nothing, or the figures on either side would run together
SIGNS = {
    "wingdings": {
        **dict.fromkeys((0xFD, 0xFE), TICKS[True]),
        **dict.fromkeys((0x6F, 0xA8), TICKS[False]),
        **dict.fromkeys((0xDF, 0xE7), "←"),
        **dict.fromkeys((0xE0, 0xE8), "→"),
        **dict(zip(b"\xe1\xe2\xf3\xfb\xfc", "↑↓↔✗✓", strict=True)),
    },
    "symbol": {
        **{ord(same): same for same in " %()+,-./0123456789:<=>"},
        **dict(zip(b"\x7e\xa0\xa3\xb3\xb1\xb4\xb8\xb9\xbb", "~€≤≥±×÷≠≈", strict=True)),
        **dict(zip(b"\xac\xad\xae\xaf\xb0\xb7\xd2\xd3\xd4", "←↑→↓°•®©™", strict=True)),
    },
}


def sign_at(place: int, font: str) -> str:
    return SIGNS.get(font.lower(), {}).get(place % PRIVATE_USE, UNKNOWN)


def with_signs(text: str, font: str) -> str:
    """A slide's run names a symbol font beside its own, and uses it for these characters alone."""
    return "".join(sign_at(ord(each), font) if "\uf020" <= each <= "\uf0ff" else each for each in text)
