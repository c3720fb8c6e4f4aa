"""A seat's own estimate has only its sentence for an entry. Those that are printed get a write-up."""

from collections.abc import Iterator, Sequence
from functools import partial

from pydantic import BaseModel

from debates.abridging import POSITIONS
from debates.history import lineage
from debates.panel import Panel
from debates.verdict.briefing import lines_for_prompt
from debates.verdict.ruling import Ruled
from exports.register_blocks import entries_named_in, entries_to_list
from prose.numerals import locale_for
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Entry, Origin
from provenance.listing import listing, with_references
from provenance.register import Register
from provenance.scribe import Scribe
from providers.types import Role
from runs.prompts import Prompt, quoted
from runs.replies import Row, read_json

TOKENS_PER_ENTRY = 200


class Note(Row):
    id: str
    statement: str
    if_wrong: str = ""
    validate_by: str = ""


class Notes(BaseModel):
    entries: list[Note]


WriteUp = dict[str, dict[str, Prose]]  # new words by field, by entry


def write_up_piece(
    panel: Panel, ruled: Ruled, also_printed: object, only_quoted: object, who: Role
) -> Piece[WriteUp] | None:
    """For the seats' own estimates that the document's register will list, if there are any."""
    register, words, leaning = panel.register, panel.run.words, [ruled, also_printed]
    listed = entries_to_list(register, [leaning, only_quoted], lambda entry: Prose.of(entry.supersedes or ""))
    entries = [entry for entry in listed if entry.origin is Origin.DEBATED and not entry.supersedes]
    if not (refs := [entry.ref for entry in entries]):
        return None
    # An estimate that was replaced lends its words to the one that the plan uses.
    named = {old for ref in entries_named_in(register, leaning) for old in lineage(register.entries, ref)}
    used = ", ".join(ref for ref in refs if ref in named)
    shown = [
        quoted("settled", lines_for_prompt(register, ((f"{k}: ", v) for k, v in panel.readings.items()))),
        *_turns_that_raised(panel, entries),
        quoted("verdict", with_references(register, ruled.decision.verdict)),
        quoted("estimates", listing(register, refs)),
    ]
    prompt = Prompt(
        words("write_up", language=locale_for(register.language).english_name),
        tuple(shown),
        words("write_up_used", used=used) if used else words("write_up_quoted"),
    )
    tokens = TOKENS_PER_ENTRY * (len(refs) + 1)
    return Piece("section.register", who, prompt, tokens, WriteUp, partial(_read, refs), one_chance=True)


def _turns_that_raised(panel: Panel, entries: Sequence[Entry]) -> Iterator[str]:
    keys = {entry.turn for entry in entries}
    for held in panel.rounds:
        if turns := [turn for turn in held.turns if turn.key in keys]:
            yield held.model_copy(update={"turns": turns, "absent": []}).for_prompt(
                panel.register, cut=POSITIONS
            )


def _read(refs: list[str], reply: str, scribe: Scribe) -> WriteUp:
    return {
        note.id: {
            field: scribe.prose(text, note.id) for field, text in note if field != "id" and text.strip()
        }
        for note in read_json(Notes, reply).entries
        if note.id in refs
    }


def reword_entries(register: Register, write_up: WriteUp) -> None:
    """For the document alone. The stored entry keeps the seat's words, which are quoted as its basis."""
    for ref, words in write_up.items():
        entry = register.entries[ref]
        basis = Prose.of("“", entry.statement, "” ", entry.basis)
        register.entries[ref] = entry.model_copy(update={**words, "basis": basis})
    for ref, entry in register.entries.items():
        if entry.supersedes:  # it measures the same thing as the estimate that it disputes
            register.entries[ref] = entry.model_copy(update=write_up.get(lineage(register.entries, ref)[-1]))
