"""A campaign's passages are its agents' own, ids and all, since its document is built again from those."""

from collections import defaultdict
from collections.abc import Iterator

from accounts.errors import Refused
from accounts.models import User
from departments.corrections import digest_of, faults_brought_in, with_passages
from departments.document import WORK_IN_ORDER
from departments.findings import Finding
from departments.models import Correction, Rerun
from departments.public_copy import public_words
from departments.records import package_of, today_of
from departments.result import edition_for
from exports.editions import Edition
from exports.wording import Wording
from prose.segments import Prose
from provenance.listing import with_references
from provenance.rows import store_minted
from provenance.sheet import Sheet
from reviews.correcting.passages import UNCHANGED, Corrected, Passage, Passages
from reviews.correcting.places import places_in
from reviews.correcting.retyping import retyped
from reviews.correcting.sealed import has_words

ONLY_BY_ID = (
    "A claim or a figure enters public copy only by its id, such as [K1], and only once it is cleared."
)


class CampaignPassages(Passages):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        delivered = package_of(edition.run)
        assert delivered  # it has a document
        self.delivered, self.today = delivered, today_of(edition.run, delivered, edition.sheet)

    def all(self) -> Iterator[Passage]:
        """An adversary's ruling is a record, so it has none."""
        package = self.today.package
        say = Wording(package.language, package.phrases)
        for agent in WORK_IN_ORDER:
            title = say.phrases[f"section_{agent}"]
            for place, (prose, seen) in enumerate(package.works[agent].passages()):
                if has_words(prose):  # a cell of figures alone is code's arithmetic
                    text = with_references(self.edition.sheet, prose)
                    yield Passage(f"{agent}-{place}", title, agent, prose, text, public=seen != "internal")

    def printed(self) -> Iterator[tuple[Prose, str]]:
        """Found by their words, in order. Where a line is only included, the link leads to the line."""
        copy, own = self.today.copy(), defaultdict(list)
        lines: dict[Prose, str] = {}
        for passage in self.all():
            shown = Prose.of(copy.text(passage.text)) if passage.public else passage.prose
            own[passage.anchor, shown].append(passage.key)
            if passage.public and passage.text in copy.lines.values():
                lines.setdefault(shown, passage.key)
        for place in places_in(self.document):
            if place.prose and place.section and place.block and place.section.key in WORK_IN_ORDER:
                keys = own[place.section.key, place.prose]
                if key := (keys.pop(0) if keys else lines.get(place.prose)):
                    yield place.prose, key

    def correct(self, passage: Passage, typed: str, author: User) -> Corrected:
        run, sheet, before = self.edition.run, self.edition.sheet, self.today.package
        agent, place = passage.anchor, int(passage.key.rpartition("-")[2])
        new, sheet = self._read(passage, typed, author)
        if new == passage.prose or not new:
            raise Refused(UNCHANGED if new else "The passage is empty.")
        after = with_passages(before, agent, {place: new})
        if passage.public and (faults := faults_brought_in(run, before, after, agent, sheet)):
            raise Refused(_named(faults))
        Correction.objects.create(
            run=run,
            agent=agent,
            work_digest=digest_of(self.delivered.works[agent]),
            reruns=Rerun.objects.filter(run=run).count(),
            place=place,
            text=new.model_dump(mode="json"),
            author=author,
        )
        return Corrected(sheet.spell(new), *edition_for(today_of(run, self.delivered, sheet), sheet))

    def _read(self, passage: Passage, typed: str, author: User) -> tuple[Prose, Sheet]:
        if passage.public:
            return Prose.of(" ".join(public_words(typed).split())), self.edition.sheet
        new, register = retyped(self.edition, passage.prose, typed, author.email)
        store_minted(self.edition.run, register.take_minted())
        return new, register


def _named(faults: list[Finding]) -> str:
    said = dict.fromkeys(f"“{fault.quote}” {fault.reason}" for fault in faults)
    advice = [ONLY_BY_ID] * any(fault.about == "claim" for fault in faults)
    return " ".join(["This cannot go into public copy.", *said, *advice])
