"""The agency's brand as a renderer needs it: plain values, so that rendering reads no database."""

from dataclasses import dataclass
from uuid import UUID

from accounts.branding.brands import brand_of, logo_of


@dataclass(frozen=True)
class Look:
    agency: str
    colour: str  # "#1f1d19"
    accent: str
    logo: bytes = b""  # a PNG


def look_of(organisation_id: UUID) -> Look:
    brand = brand_of(organisation_id)
    return Look(brand.name, brand.colour, brand.accent, logo_of(organisation_id) if brand.has_logo else b"")
