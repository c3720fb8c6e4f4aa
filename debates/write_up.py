"""A seat's own estimate has only its sentence for an entry. Those that are printed get a write-up."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pydantic import BaseModel

from debates.history import lineage
from debates.panel import Panel
from exports.register_blocks import entries_named_in, entries_to_list
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.listing import listing
from provenance.register import Register
from provenance.scribe import Scribe
from providers.types import Role
from runs.prompts import quoted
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


def write_up_pieces(
    panel: Panel,
    leaning: object,
    also: Sequence[str] = (),
    *,
    only_quoted: object = None,
    who: Role = "builder",
    most_each: int | None = None,
) -> list[Piece[WriteUp]]:
    """For the seats' own estimates that the document's register will list, shared out evenly."""
    register = panel.register
    listed = entries_to_list(register, [leaning, only_quoted], lambda entry: Prose.of(entry.supersedes or ""))
    refs = [entry.ref for entry in listed if entry.origin is Origin.DEBATED and not entry.supersedes]

    if not refs:
        return []
    # An estimate that was replaced lends its words to the one that the plan uses.
    used = {old for ref in entries_named_in(register, leaning) for old in lineage(register.entries, ref)}

    def piece(key: str, own: list[str]) -> Piece[WriteUp]:
        prompt = panel.prompt(
            "write_up",
            cached=True,
            also=also,
            entries=quoted("estimates", listing(register, own)),
            used=", ".join(ref for ref in own if ref in used) or "none",
        )
        tokens = TOKENS_PER_ENTRY * (len(own) + 1)
        return Piece(key, who, prompt, tokens, WriteUp, partial(_read, own), one_chance=True)

    writers = ceil(len(refs) / (most_each or len(refs)))
    return [piece("section.register" + f".{n + 1}" * bool(n), refs[n::writers]) for n in range(writers)]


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
