"""How a package becomes a document: where it stands first, then the work, then the registers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from debates.delivering import section
from departments.agents import AGENTS, CONCEPT, DESIGNER, REVIEWER, SKEPTIC
from departments.checking import CHECKED_LANGUAGE
from departments.claim_blocks import claim_blocks
from departments.findings import CODE
from departments.media_split import with_split_chart
from departments.package import OpenPoint, Today
from departments.public_copy import SLOT
from departments.work import PublicLine, Work, plain
from exports.document import (
    Block,
    Callout,
    Document,
    Fold,
    Heading,
    Notice,
    Paragraph,
    Quote,
    Table,
    row,
    stacked,
)
from exports.register_blocks import cited_in, entries_to_list, entry_blocks, legend_blocks
from exports.wording import Wording
from prose.segments import Prose
from provenance.figures import Entry, Origin
from provenance.sheet import Sheet

WORK_IN_ORDER = (
    "audience", "positioning", "media", "concept", "copy", "art", "intake", "comms_strategist", "drafter",
    "design_brief",
)  # fmt: skip


def package_document(today: Today, works: Mapping[str, Work], sheet: Sheet) -> Document:
    """`works` are as the public would read them today."""
    package = today.package
    say = Wording(package.language, package.phrases)
    register, method = section(say, "register", []), section(say, "method", package.about)
    sections = [
        section(say, "standing", _standing(today, works, say)),
        *(
            section(say, key, _work(today, works, key, sheet, say), n)
            for n, key in enumerate(WORK_IN_ORDER, 1)
        ),
        section(say, "claims", claim_blocks(today, say), len(WORK_IN_ORDER) + 1),
        register,
        method,
    ]

    def history(entry: Entry) -> Prose:
        return say("from_strategy" if entry.origin in (Origin.GROUNDED, Origin.DEBATED) else "never_debated")

    register.blocks += entry_blocks(entries_to_list(sheet, sections, history), history, say)
    method.blocks += legend_blocks(sheet, cited_in(sheet, sections), say)
    name = Prose.of(works[CONCEPT.key].name) or say("untitled")
    budget, *again = package.budgets
    return Document(
        title=say("held_title", title=name) if today.standing == "held" else name,
        subtitle=say("subtitle", date=say.day(package.day)),
        language=package.language,
        notices=list(_notices(today, say)),
        sections=[part for part in sections if part.blocks],
        words=say.for_renderers(),
        levers={"budget": budget},
        twins={budget.figure: [twin.figure for twin in again]},
        headlines=[],
    )


def line_blocks(lines: Iterable[PublicLine], say: Wording) -> list[Block]:
    rows = [row(line.ref, say(line.kind), line.use, line.text) for line in lines if line.text]
    return [Table(headers=row(*map(say, ("ref", "line_kind", "line_use", "line_text"))), rows=rows)] * bool(
        rows
    )


def _notices(today: Today, say: Wording) -> Iterator[Notice]:
    if today.standing != "approved":
        yield Notice(
            kind="held" if today.standing == "held" else "caution", text=say(f"notice_{today.standing}")
        )
    if today.package.language != CHECKED_LANGUAGE:
        yield Notice(kind="caution", text=say("notice_language"))


def _standing(today: Today, works: Mapping[str, Work], say: Wording) -> Iterator[Block]:
    points = today.package.points
    was_held = today.standing == "approved" and any(point.finding for point in points)
    says = [say("standing_released" if was_held else f"standing_{today.standing}")]
    if held := [claim.ref for claim in today.package.registers.claims if claim.ref not in today.cleared]:
        says.append(say("claims_to_clear", ids=", ".join(held)))
    yield Callout(
        tone="gap" if today.standing == "held" else "verdict", paragraphs=[Paragraph(text=s) for s in says]
    )
    yield from _points("findings", [point for point in points if point.finding], today, say)
    yield from _points("conditions", [point for point in points if not point.finding], today, say)
    # A model may have approved what code did not, and a held package must never look approved.
    if not any(point.finding for point in points):
        yield from (Heading(text=say("from_reviewer")), *works[REVIEWER.key].body)
    concept = works[CONCEPT.key]
    yield Heading(text=say("in_short"))
    yield from (Quote(text=Prose.of(line.text)) for line in concept.lines[:1] if line.text)
    yield from concept.head[:1]
    yield from (Heading(text=say("from_skeptic")), *works[SKEPTIC.key].head)


def _points(heading: str, points: Sequence[OpenPoint], today: Today, say: Wording) -> Iterator[Block]:
    if not points:
        return
    rows = []
    for point in sorted(points, key=lambda point: not today.is_open(point)):
        said = [point.reason]
        if finding := point.finding:
            by = say(CODE) if finding.by == CODE else AGENTS[finding.by].name
            quote = Prose.of("“", point.quote, "”") if point.quote else say("misquoted")
            said = [quote, point.reason, say("found_in", by=by, section=say(f"section_{finding.target}"))]
        rows.append(row(point.ref, stacked(*said), _outcome(point, today, say)))
    yield Heading(text=say(heading))
    yield Table(headers=row(say("ref"), say(f"{heading}_what"), say("outcome")), rows=rows)


def _outcome(point: OpenPoint, today: Today, say: Wording) -> Prose:
    if corrected := today.corrected.get(point.ref):
        return say("corrected", by=corrected.by, date=say.day(corrected.on))
    if point.claim and point.claim in today.cleared:
        return say("cleared_as", id=point.claim)
    if decided := today.decided.get(point.ref):
        key = "kept" if decided.keeps_wording else "struck" if point.withholds else "signed"
        return stacked(say(key, by=decided.by, date=say.day(decided.on)), decided.reason)
    if point.claim:
        return say("open_claim", id=point.claim)
    return say("open_withheld" if point.withholds else "open")


def _work(today: Today, works: Mapping[str, Work], key: str, sheet: Sheet, say: Wording) -> Iterator[Block]:
    work = works[key]
    if work.exposure != "internal":
        yield Paragraph(lead=say(f"for_{work.exposure}"), text=say(f"about_{work.exposure}"))
    if work.exposure != "public":
        yield from with_split_chart(work.head, sheet, say) if key == "media" else work.head
    if key == DESIGNER.key:  # a designer has nothing else, so the lines to be set are here in full
        drafted = today.package.works[key].passages()
        used = {ref for prose, _ in drafted for ref in SLOT.findall(plain(prose))}
        yield from (Heading(text=say("lines_to_set")), Paragraph(text=say("set_only_these")))
        yield from line_blocks((n for other in works.values() for n in other.lines if n.ref in used), say)
    yield from line_blocks(work.lines, say)
    yield from [Fold(summary=say("in_full"), blocks=work.body)] if work.exposure == "internal" else work.body
