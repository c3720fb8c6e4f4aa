"""What every debate's document has besides its own sections, and handing it over."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from debates.history import History, lineage, speaker
from debates.minutes import keep_minutes
from debates.panel import Panel
from debates.transcript import Flag
from exports.document import (
    Block,
    Callout,
    Document,
    Heading,
    Items,
    Labelled,
    Notice,
    Paragraph,
    Quote,
    Section,
    Table,
    row,
    stacked,
)
from exports.publishing import publish
from exports.register_blocks import cited_in, entries_to_list, entry_blocks, legend_blocks
from exports.wording import Wording
from prose.segments import Prose


def section(say: Wording, key: str, blocks: Iterable[Block], number: int | None = None) -> Section:
    return Section(key=key, title=say(f"section_{key}"), blocks=list(blocks), number=number)


def gap(say: Wording) -> Callout:
    return Callout(tone="gap", paragraphs=[Paragraph(text=say("gap"))])


def bullets(points: Iterable[Prose], *, ordered: bool = False) -> Items:
    return Items(items=[Paragraph(text=point) for point in points], ordered=ordered)


def debate_document(
    panel: Panel,
    title: Prose,
    sections: Sequence[Section],
    *,
    judge: str,
    flags: Sequence[Flag] | None = None,
    in_force: Collection[str] | None = None,
    gaps: Collection[str] = (),
    notices: Sequence[Notice] = (),
    headlines: Sequence[Labelled] = (),
) -> Document:
    """Adds to the sections "register" and "method", which go last unless `sections` places them.

    `judge` is the seat meant to stand apart from the roster, `gaps` are keys of sections that could not be
    written, `flags` is None without an audit, and `in_force` is None if nobody rules between disputed values.
    The format words `untitled`, `subtitle` and `method`.
    """
    say, sheet = panel.say, panel.register
    by_key = {part.key: part for part in sections}
    register, method = (by_key.setdefault(key, section(say, key, [])) for key in ("register", "method"))
    method.blocks[:0] = _method(panel, flags)
    whole, history = [title, list(by_key.values()), notices], History(panel, flags or (), in_force)
    register.blocks += entry_blocks(entries_to_list(sheet, whole, history), history, say)
    if cited := cited_in(sheet, whole):
        method.blocks += legend_blocks(sheet, cited, say)
    twins = {old: [new] for new in in_force or () for old in lineage(sheet.entries, new)[1:]}
    if panel.budgets:
        twins[panel.budget.figure] = [again.figure for again in panel.budgets[1:]]
    return Document(
        title=title or say("untitled"),
        subtitle=say("subtitle", date=say.day(panel.today)),
        language=say.language,
        notices=[*_notices(panel, judge, gaps), *notices],
        sections=[part for part in by_key.values() if part.blocks],
        words=say.for_renderers(),
        levers={"budget": panel.budget} if panel.budgets else {},
        twins=twins,
        headlines=list(headlines),
    )


def outline_of(panel: Panel, title: Prose, sections: Sequence[Section]) -> Document:
    """A document that is still being written."""
    say = panel.say
    return Document(
        title=title or say("untitled"),
        subtitle=say("subtitle", date=say.day(panel.today)),
        language=say.language,
        notices=[],
        sections=list(sections),
        words=say.for_renderers(),
        levers={},
        twins={},
        headlines=[],
    )


async def deliver(panel: Panel, document: Document, result: Mapping[str, Any], kept: object = None) -> None:
    """`kept` goes into the minutes, for the format's `read_follow_up`."""
    await keep_minutes(panel, dict(result), kept)
    await publish(panel.run, document, dict(result))


def told_blocks(panel: Panel) -> Iterator[Block]:
    """Each point of the brief, beside the words that it was read from."""
    say = panel.say
    yield Heading(text=say("told"))
    yield Table(
        headers=row(say("point"), say("our_reading"), say("your_words")),
        rows=[
            row(say(name), panel.readings[name], Prose.of("“", quote, "”"))
            for name, quote in panel.told.items()
        ],
    )


def _notices(panel: Panel, judge: str, gaps: Collection[str]) -> Iterator[Notice]:
    say = panel.say
    if absent := [speaker(say, absence) for held in panel.rounds for absence in held.absent]:
        yield Notice(kind="absent", text=say("absent", who=Prose.joined("; ", dict.fromkeys(absent))))
    if gaps:
        parts = Prose.joined(", ", (say(f"section_{key}") for key in gaps))
        yield Notice(kind="partial", text=say("partial", parts=parts))
    if {panel.model_of(seat).family for seat in panel.roster} == {panel.model_of(judge).family}:
        yield Notice(kind="same_family", text=say("same_family", judge=panel.names[judge]))


def _method(panel: Panel, flags: Sequence[Flag] | None) -> Iterator[Block]:
    say = panel.say
    yield Paragraph(text=say("method", seats=panel.seat_names()))
    by_model: dict[str, list[str]] = {}
    for seat in dict.fromkeys([*panel.roster, *(turn.seat for turn in panel.turns), *panel.judges]):
        by_model.setdefault(panel.model_of(seat).name, []).append(panel.names[seat])
    yield Table(
        headers=row(say("model"), say("seats")),
        rows=[row(model, ", ".join(names)) for model, names in by_model.items()],
    )
    if panel.remarks:
        yield Heading(text=say("put_to_panel"))
    for turn in panel.remarks:
        sources = (Prose.of(note.label, ": ", note.text) for note in turn.notes)
        yield Quote(text=stacked(turn.position, *sources), by=Prose.of(turn.name))
    if flags is not None:
        yield from (Heading(text=say("audit")), _flags(panel, flags))


def _flags(panel: Panel, flags: Sequence[Flag]) -> Block:
    say = panel.say
    items = [
        Paragraph(lead=say("flag", severity=say(f.severity), seat=panel.names[f.missed_by]), text=f.text)
        for f in flags
    ]
    return Items(items=items, ordered=True) if items else Paragraph(text=say("no_flags"))
