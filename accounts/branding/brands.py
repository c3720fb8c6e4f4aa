"""The name, logo and colours under which an agency's clients see it."""

from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from django.urls import reverse

from accounts.actors import Actor, record
from accounts.branding.colours import DARK_GROUND, LIGHT_GROUND, readable_on, text_on, tidy_colour
from accounts.branding.logos import redrawn
from accounts.branding.models import Look
from accounts.errors import NotFound
from accounts.models import Organisation
from accounts.tenancy import tenant


@dataclass(frozen=True)
class Brand:
    name: str
    colour: str
    accent: str
    logo_address: str  # empty if it has no logo
    stylesheet_address: str

    @property
    def has_logo(self) -> bool:
        return bool(self.logo_address)

    @property
    def stylesheet(self) -> str:
        """Variables only. `--on-X` is for text on `--X`, and `--X-text` for text on the page's own ground."""
        lines = []
        for name, colour in (("brand", self.colour), ("brand-accent", self.accent)):
            as_text = ", ".join(readable_on(ground, colour) for ground in (LIGHT_GROUND, DARK_GROUND))
            lines += [
                f"  --{name}: {colour};",
                f"  --on-{name}: {text_on(colour)};",
                f"  --{name}-text: light-dark({as_text});",
            ]
        return "\n".join([":root {", *lines, "}\n"])


def brand_of(organisation_id: UUID) -> Brand:
    """It can be called from a client's tenant too."""
    with tenant(organisation_id):
        name, look = Organisation.objects.get().name, Look.objects.defer("logo").first() or Look()
    logo = reverse("brand-logo", query={"v": look.logo_digest}) if look.logo_digest else ""
    stylesheet = reverse("brand-stylesheet", query={"v": (look.colour + look.accent).replace("#", "")})
    return Brand(name, look.colour, look.accent, logo, stylesheet)


def logo_of(organisation_id: UUID) -> bytes:
    with tenant(organisation_id):
        if logo := Look.objects.values_list("logo", flat=True).first():
            return bytes(logo)
    raise NotFound("This agency has no logo.")


def set_colours(actor: Actor, colour: str | None = None, accent: str | None = None) -> None:
    """One that is left out stays as it is."""
    look = _look_to_change(actor)
    was = (look.colour, look.accent)
    look.colour = look.colour if colour is None else tidy_colour(colour)
    look.accent = look.accent if accent is None else tidy_colour(accent)
    if (look.colour, look.accent) != was:
        look.save(update_fields=["colour", "accent"])
        record(actor, "brand.colours_set", look.organisation, colour=look.colour, accent=look.accent)


def set_logo(actor: Actor, upload: bytes) -> None:
    look = _look_to_change(actor)
    look.logo = redrawn(upload)
    look.logo_digest = sha256(look.logo).hexdigest()[:16]
    look.save(update_fields=["logo", "logo_digest"])
    record(actor, "brand.logo_set", look.organisation)


def remove_logo(actor: Actor) -> None:
    look = _look_to_change(actor)
    if Look.objects.exclude(logo_digest="").update(logo=b"", logo_digest=""):
        record(actor, "brand.logo_removed", look.organisation)


def _look_to_change(actor: Actor) -> Look:
    actor.require("manage")
    return Look.objects.select_for_update().get_or_create(organisation_id=actor.organisation_id)[0]
