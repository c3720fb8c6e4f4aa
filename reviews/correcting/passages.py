"""A deliverable's passages: what a person can choose, and how each is put right."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from accounts.errors import NotFound, Refused
from accounts.models import User
from exports.document import Document
from exports.editions import Edition, wording_of
from prose.segments import Prose
from provenance.listing import with_references
from provenance.rows import store_minted
from reviews.correcting.places import Place, places_in
from reviews.correcting.relisting import relist
from reviews.correcting.retyping import retyped
from reviews.correcting.sealed import keep_to_the_gate, why_sealed
from reviews.correcting.spreading import spread
from runs.formats import format_of

UNCHANGED = "The passage reads as it did. Change something, or leave it."


@dataclass(frozen=True)
class Passage:
    key: str
    section: str  # its title
    anchor: str  # of that section, on the document's page
    prose: Prose
    text: str  # as it is edited
    public: bool = False


@dataclass(frozen=True)
class Corrected:
    after: str
    document: Document
    result: Any


class Passages(ABC):
    def __init__(self, edition: Edition) -> None:
        self.edition, self.document = edition, edition.delivered

    @abstractmethod
    def all(self) -> Iterator[Passage]: ...

    @abstractmethod
    def printed(self) -> Iterator[tuple[Prose, str]]:
        """Each prose of the document that shows a passage, with that passage's key."""

    @abstractmethod
    def correct(self, passage: Passage, typed: str, author: User) -> Corrected: ...

    def named(self, key: str) -> Passage:
        if passage := next((passage for passage in self.all() if passage.key == key), None):
            return passage
        raise NotFound(f"This deliverable has no passage {key!r} that can be corrected.")


class DebatePassages(Passages):
    """Its document is stored whole, so a correction is made in a copy of that."""

    def all(self) -> Iterator[Passage]:
        sheet = self.edition.sheet
        for place in self._open(self.document):
            title, anchor = (
                (sheet.spell(place.section.title), place.section.key) if place.section else ("", "")
            )
            text = with_references(sheet, place.prose)
            yield Passage(place.key, title or "Title", anchor or "cover", place.prose, text)

    def printed(self) -> Iterator[tuple[Prose, str]]:
        return ((place.prose, place.key) for place in self._open(self.document))

    def named(self, key: str) -> Passage:
        place = next((place for place in places_in(self.document) if place.key == key), None)
        if place and (why := why_sealed(self.edition, place)):
            raise Refused(why)
        return super().named(key)

    def correct(self, passage: Passage, typed: str, author: User) -> Corrected:
        edition = self.edition
        document = Document.model_validate_json(self.document.model_dump_json())  # quicker than a deep copy
        new, register = retyped(edition, passage.prose, typed, author.email)
        if new == passage.prose:
            raise Refused(UNCHANGED)
        keep_to_the_gate(edition, register, passage.prose, new)
        places, sealed = list(self._open(document)), format_of(edition.run.format).sections.sealed_results
        chosen = next(place for place in places if place.key == passage.key)
        changed = spread(chosen, new, places, {k: v for k, v in edition.result.items() if k not in sealed})
        relist(document, register, wording_of(edition))
        store_minted(edition.run, register.take_minted())
        return Corrected(register.spell(new), document, edition.result | changed)

    def _open(self, document: Document) -> Iterator[Place]:
        return (place for place in places_in(document) if not why_sealed(self.edition, place))
