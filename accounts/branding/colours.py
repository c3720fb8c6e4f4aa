"""An agency's colours, and the shades of them that keep text readable, by WCAG 2's measure of contrast."""

import re

from accounts.errors import Refused

HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
BLACK, WHITE = "#000000", "#ffffff"
LIGHT_GROUND, DARK_GROUND = "#f3efe6", "#262420"  # base.css's --wash, the hardest ground of each scheme
READABLE = 4.5  # level AA. Black or white reaches it on any colour.
SHADES = 50


def tidy_colour(typed: str) -> str:
    if not (match := HEX.fullmatch(typed.strip().lower())):
        raise Refused(f"{typed[:20]!r} is not a colour. Write it in hexadecimal, such as #1f5a78.")
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def text_on(ground: str) -> str:
    return max(BLACK, WHITE, key=lambda text: contrast(text, ground))


def readable_on(ground: str, colour: str) -> str:
    """The colour itself, or else its nearest shade that can be read on this ground."""
    shades = (mixed(colour, text_on(ground), step / SHADES) for step in range(SHADES + 1))
    return next(shade for shade in shades if contrast(shade, ground) >= READABLE)


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def _luminance(colour: str) -> float:
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
