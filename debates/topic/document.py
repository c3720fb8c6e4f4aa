"""A panel's document: the answer first, then the debate, then what is to be made of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from debates.delivering import bullets, debate_document, section
from debates.topic.closing import Point, agreed_of
from debates.topic.concluding import Conclusion
from debates.topic.options import MODERATOR
from debates.topic.personas import TRAITS
from debates.topic.sitting import Sitting, Stand
from debates.transcript import AnyTurn
from exports.document import (
    Block,
    Callout,
    Document,
    Fold,
    Heading,
    Items,
    Link,
    Notice,
    Paragraph,
    Quote,
    Sources,
    Table,
    row,
    stacked,
)
from prose.segments import Prose

LONGEST_IN_FULL_WORDS = 2_000  # about eight minutes' reading


def panel_document(sitting: Sitting, points: Sequence[Point], conclusion: Conclusion) -> Document:
    panel, say, frame = sitting.panel, sitting.panel.say, sitting.frame
    tensions = [Paragraph(lead=issue, text=Prose.of("– ", text)) for issue, text in conclusion.tensions]
    parts: dict[str, Sequence[Block]] = {
        "in_short": [Callout(tone="verdict", paragraphs=_in_short(sitting, points, conclusion))],
        "motion": [
            Paragraph(lead=say("motion"), text=frame.motion),
            Paragraph(lead=say("stakes"), text=frame.stakes),
            Paragraph(text=say(f"type_{frame.type}")),
        ],
        "cast": list(_cast(sitting)),
        "debate": list(_transcript(sitting)),
        "tensions": [Items(items=tensions)] if tensions else [],
        "convergence": list(_convergence(sitting, points)),
        "strongest": [
            Paragraph(lead=Prose.of(_standing(sitting, sitting.latest[seat]), "."), text=argument)
            for seat, argument in conclusion.strongest.items()
        ],
        "depends_on": [bullets(conclusion.depends_on)] if conclusion.depends_on else [],
        "recommendation": [
            Paragraph(text=conclusion.recommendation),
            Paragraph(lead=say("load_bearing"), text=conclusion.assumption),
        ]
        * bool(conclusion.recommendation),
        "open_questions": [bullets(conclusion.open_questions)] if conclusion.open_questions else [],
        "answers": [
            Paragraph(lead=asked, text=said or say("unanswered")) for asked, said in conclusion.answers
        ],
        "sources": list(_sources(sitting)),
    }
    sections = [section(say, key, blocks) for key, blocks in parts.items()]
    return debate_document(panel, frame.title, sections, judge=MODERATOR.key, notices=list(_notices(sitting)))


def _notices(sitting: Sitting) -> Iterator[Notice]:
    say = sitting.panel.say
    if sitting.frame.reading:
        yield Notice(kind="caution", text=say("reading_taken", reading=sitting.frame.reading))
    if failed := [sitting.panel.names[seat] for seat in sitting.failed_searches]:
        yield Notice(kind="caution", text=say("search_failed", names=", ".join(failed)))
    if sitting.library.researched:
        yield Notice(kind="caution", text=say("researched" if sitting.library.pages else "nothing_found"))


def _in_short(sitting: Sitting, points: Sequence[Point], conclusion: Conclusion) -> list[Paragraph]:
    say = sitting.panel.say
    sides = [
        Prose.of(say(f"side_{side}"), ": ", ", ".join(names), ".")
        for side in ("for", "against", "mixed")
        if (names := [turn.name for turn in sitting.latest.values() if turn.shape.side == side])
    ]
    ending = Prose.joined(" ", [*sides, "" if agreed_of(points) else say("no_convergence")])
    return [Paragraph(text=conclusion.in_short), Paragraph(text=ending)]


def _cast(sitting: Sitting) -> Iterator[Block]:
    say, rows = sitting.panel.say, []
    for seat, persona in sitting.personas.items():
        roles = {
            "the_skeptic": persona.skeptic,
            "given": persona.own_words,
            "left": seat not in sitting.panel.roster,
        }
        name = stacked(persona.name, *(say(role) for role, holds in roles.items() if holds))
        rows.append(row(name, *map(stacked, sitting.described(seat).values())))
    yield Table(headers=row(say("persona"), *map(say, TRAITS)), rows=rows)
    yield Paragraph(text=say("personas_are_parts"))
    if sitting.left_out_personas:
        yield Paragraph(text=say("surplus_personas"))


def _standing(sitting: Sitting, turn: AnyTurn) -> Prose:
    return Prose.of(turn.name, " · ", sitting.panel.say(f"side_{turn.shape.side}"))


def _transcript(sitting: Sitting) -> Iterator[Block]:
    parts = (part for turn in sitting.panel.turns for part in (turn.position, turn.reasoning, turn.challenge))
    if sum(len(part.spell(str).split()) for part in parts) <= LONGEST_IN_FULL_WORDS:
        yield from _rounds(sitting, in_full=True)
    else:
        yield Paragraph(text=sitting.panel.say("condensed"))
        yield from _rounds(sitting, in_full=False)
        yield Fold(summary=sitting.panel.say("full_transcript"), blocks=list(_rounds(sitting, in_full=True)))


def _rounds(sitting: Sitting, *, in_full: bool) -> Iterator[Block]:
    for _, turns in groupby(sitting.panel.turns, key=lambda turn: turn.round):
        first, *rest = turns
        say, stage = sitting.panel.say, first.key.partition(".")[0]
        yield Heading(text=say("round", number=str(first.round), title=say(f"round_{stage}")))
        yield from (_turn(sitting, turn, in_full=in_full) for turn in (first, *rest))


def _turn(sitting: Sitting, turn: AnyTurn, *, in_full: bool) -> Quote:
    if not isinstance(turn.shape, Stand):
        return Quote(text=turn.reasoning, by=Prose.of(turn.name), voice="chair")
    say = sitting.panel.say
    concession = turn.shape.concession and Prose.of(say("concedes"), ": ", turn.shape.concession)
    notes = [Prose.of(note.label, ": ", note.text) for note in turn.notes[1:]]  # its side is by its name
    lines = [turn.reasoning, turn.challenge, *notes] if in_full else [concession]
    return Quote(text=stacked(turn.position, *lines), by=_standing(sitting, turn), voice="speaker")


def _convergence(sitting: Sitting, points: Sequence[Point]) -> Iterator[Block]:
    say = sitting.panel.say
    if agreed := agreed_of(points):
        yield from (Paragraph(text=sitting.who_agreed()), bullets(agreed))
    else:
        yield Paragraph(lead=say("no_convergence"), text=say("nothing_agreed"))
    if others := [point for point in points if not point.agreed]:
        yield Table(
            headers=row(say("not_agreed"), say("accepted_by"), say("not_accepted_by")),
            rows=[
                row(p.text, stacked(", ".join(p.accepted_by)), ", ".join(p.not_accepted_by)) for p in others
            ],
        )
    if sitting.left_out_points:
        yield Paragraph(text=say("surplus_points"))


def _sources(sitting: Sitting) -> Iterator[Block]:
    language = sitting.panel.say.language
    if pages := sitting.library.pages.values():
        yield Paragraph(text=sitting.panel.say("sources_intro"))
        yield Sources(links=[Link(ref=str(p.number), title=p.label(language), url=p.url) for p in pages])
