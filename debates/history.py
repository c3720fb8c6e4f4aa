"""What the debate did with each entry: who raised it, who challenged it, which is in force."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from debates.panel import Panel
from debates.transcript import AnyTurn, Flag, Slot
from exports.register_blocks import ENTRY_NAMED
from exports.wording import Wording
from prose.segments import Cite, Prose
from provenance.figures import Entry, Origin


class History:
    def __init__(self, panel: Panel, flags: Sequence[Flag], in_force: Collection[str] | None) -> None:
        self.say, self.entries, self.in_force = panel.say, panel.register.entries, in_force or ()
        self.other_offers = "offered" if in_force is None else "not_adopted"
        self.turns = {turn.key: turn for turn in (*panel.turns, *panel.remarks)}
        self.challengers: dict[str, dict[str, Prose]] = defaultdict(dict)  # each seat once, at its first
        for turn in panel.turns:
            for ref in self._challenged_in(turn):
                self.challengers[ref].setdefault(turn.seat, speaker(self.say, turn))
        for ref in (ref for flag in flags for ref in flag.entries):
            self.challengers[ref]["audit"] = self.say("the_audit")

    def __call__(self, entry: Entry) -> Prose:
        say, sentences = self.say, []
        if entry.turn:
            sentences.append(say("raised_by", who=speaker(say, self.turns[entry.turn])))
        if entry.supersedes:
            sentences.append(
                say("replaces" if entry.ref in self.in_force else self.other_offers, id=entry.supersedes)
            )
        if challengers := self.challengers[entry.ref]:
            sentences.append(say("challenged_by", who=Prose.joined("; ", challengers.values())))
        else:
            sentences.append(say("never_seen" if entry.origin is Origin.SYNTHESIS else "unchallenged"))
        if successors := [ref for ref in self.in_force if entry.ref in lineage(self.entries, ref)[1:]]:
            sentences.append(say("replaced_by", value=Cite(figure=successors[-1])))
        return Prose.joined(" ", sentences)

    def _challenged_in(self, turn: AnyTurn) -> list[str]:
        """Entries that it offered a value in place of, and others' entries that its challenge names."""
        own = {ref: entry for ref, entry in self.entries.items() if entry.turn == turn.key}
        named = [
            *(entry.supersedes for entry in own.values() if entry.supersedes),
            *ENTRY_NAMED.findall(turn.challenge.spell(lambda ref: f" {ref} ")),
        ]
        return [
            ref for ref in dict.fromkeys(named) if ref in self.entries and not self._is_by(ref, turn.seat)
        ]

    def _is_by(self, ref: str, seat: str) -> bool:
        turn = self.entries[ref].turn
        return turn is not None and self.turns[turn].seat == seat


def speaker(say: Wording, slot: Slot) -> Prose:
    return say("seat_in_round", seat=slot.name, round=str(slot.round)) if slot.round else Prose.of(slot.name)


def lineage(entries: dict[str, Entry], ref: str) -> list[str]:
    """An entry, the one it supersedes, and so on back."""
    earlier = entries[ref].supersedes
    return [ref, *lineage(entries, earlier)] if earlier else [ref]
