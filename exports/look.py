"""The agency's brand as a renderer needs it: plain values, so that rendering reads no database."""

from dataclasses import dataclass, field
from io import BytesIO
from uuid import UUID

from PIL import Image

from accounts.branding.brands import brand_of, logo_of
from accounts.branding.files import content_of


@dataclass(frozen=True)
class Look:
    agency: str
    colour: str  # "#1f1d19"
    accent: str
    logo: bytes = b""  # a PNG
    font: bytes = field(default=b"", repr=False)  # for scripts that the bundled fonts lack
    template: bytes = field(default=b"", repr=False)  # for slides

    def logo_size(self, most_width: float, most_height: float) -> tuple[float, float]:
        """As large as fits, in its own proportions."""
        width, height = Image.open(BytesIO(self.logo)).size
        scale = min(most_width / width, most_height / height)
        return width * scale, height * scale


def look_of(organisation_id: UUID) -> Look:
    brand = brand_of(organisation_id)
    logo = logo_of(organisation_id) if brand.has_logo else b""
    font, template = (content_of(organisation_id, kind) for kind in ("font", "template"))
    return Look(brand.name, brand.colour, brand.accent, logo, font, template)
