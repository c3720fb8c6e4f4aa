"""Files that an agency's exports are made with, one of each kind. A new kind is one line of `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from uuid import UUID

from accounts.actors import Actor, record
from accounts.agencies import tidy_name
from accounts.branding.fonts import check_font
from accounts.branding.models import BrandFile
from accounts.branding.slide_templates import open_template
from accounts.errors import NotFound, Refused
from accounts.models import Organisation
from accounts.tenancy import tenant


@dataclass(frozen=True)
class Kind:
    title: str
    purpose: str
    endings: str  # for the browser's file chooser
    largest_megabytes: int
    check: Callable[[bytes], object]  # raises Refused

    @property
    def largest_bytes(self) -> int:
        return self.largest_megabytes * 2**20


KINDS = {
    "font": Kind(
        "Font for other scripts",
        "PDFs print Latin, Greek, Cyrillic and Arabic as they are. For Chinese, Japanese, Korean, Hebrew "
        "and the like, add a TrueType or OpenType font.",
        ".ttf,.otf,.ttc",
        25,  # the largest of Noto's Chinese, Japanese and Korean fonts
        check_font,
    ),
    "template": Kind(
        "PowerPoint template",
        "Decks are built on its layouts, fonts and colours. Any slides in it are left out.",
        ".pptx,.potx",
        20,  # a master with several photographs
        open_template,
    ),
}


def kind_named(kind: str) -> Kind:
    if kind not in KINDS:
        raise NotFound(f"A brand has no such file. Choose from: {', '.join(KINDS)}.")
    return KINDS[kind]


def brand_files(actor: Actor) -> list[BrandFile]:
    actor.require("read")
    return list(BrandFile.objects.defer("content").order_by("kind"))


def content_of(organisation_id: UUID, kind: str) -> bytes:
    """Empty if the agency has none. It can be called from a client's tenant too."""
    with tenant(organisation_id):
        digest = BrandFile.objects.filter(kind=kind).values_list("sha256", flat=True).first()
        return _content_with(digest) if digest else b""


@lru_cache(maxsize=4)  # every export asks, and a Chinese font is twenty megabytes
def _content_with(digest: str) -> bytes:
    if not (content := BrandFile.objects.filter(sha256=digest).values_list("content", flat=True).first()):
        raise Refused("The agency's brand has just been changed. Try again.")
    return bytes(content)


def set_brand_file(actor: Actor, kind: str, name: str, content: bytes) -> BrandFile:
    actor.require("manage")
    wanted = kind_named(kind)
    if len(content) > wanted.largest_bytes:
        raise Refused(f"A {kind} has at most {wanted.largest_megabytes} MB.")
    wanted.check(content)
    facts = {"name": tidy_name(name), "size_bytes": len(content), "sha256": sha256(content).hexdigest()}
    file, _ = BrandFile.objects.update_or_create(
        organisation_id=actor.organisation_id, kind=kind, defaults=facts | {"content": content}
    )
    record(actor, f"brand.{kind}_set", Organisation.objects.get(), file=file.name)
    return file


def remove_brand_file(actor: Actor, kind: str) -> None:
    actor.require("manage")
    kind_named(kind)
    if BrandFile.objects.filter(kind=kind).delete()[0]:
        record(actor, f"brand.{kind}_removed", Organisation.objects.get())
