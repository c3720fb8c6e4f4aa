"""The colours of a printed page. Whatever colour says, a sign or a difference of lightness says too."""

from dataclasses import dataclass

from accounts.branding.colours import WHITE, mixed, readable_on, text_on
from exports.inks import BAD, EDGE, GOOD, MUTED, WARN
from exports.look import Look

RULE, WASH, LINK = "#ddd8cb", "#f6f3ec", "#1f5a78"
WARN_WASH, BAD_WASH = "#fcf5df", "#fbeeeb"
MARKS = {"¶": GOOD, "†": WARN, "§": LINK, "‡": "#9a3324", "?": BAD, "=": MUTED}


@dataclass(frozen=True)
class Palette:
    brand: str
    on_brand: str
    heading: str  # the brand's colour, dark enough to read
    accent: str  # likewise
    pale: str

    @classmethod
    def of(cls, look: Look) -> "Palette":
        heading = readable_on(WASH, look.colour)
        accent = readable_on(WASH, look.accent)
        return cls(look.colour, text_on(look.colour), heading, accent, mixed(heading, WHITE, 0.66))

    @property
    def boxes(self) -> dict[str, tuple[str, str]]:
        """Each tone's ground and edge."""
        return {
            "verdict": (WASH, self.heading),
            "copy": (WASH, EDGE),
            "gap": (WARN_WASH, WARN),
            "notice": (WARN_WASH, WARN),
            "alarm": (BAD_WASH, BAD),
        }
