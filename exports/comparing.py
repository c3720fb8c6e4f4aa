"""What changed between two runs of one brief. Each side stays its own run's prose, with its marks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, Literal

from exports.document import Callout, Cards, Check, unfolded
from exports.editions import Edition
from exports.flattening import passages_in, passages_of
from exports.matching import paired
from prose.segments import Cite, Prose
from prose.units import currencies_of
from provenance.sheet import Sheet

PLAN_FIGURES = {"budget": "Budget", "target": "Target"}

Kind = Literal["added", "dropped", "changed", "reweighted", "flipped"]
Rows = Mapping[str, tuple[Prose, Prose]]  # a label and a value, by key


@dataclass(frozen=True)
class Change:
    kind: Kind
    label: Prose  # in the words of the earlier run if dropped, and otherwise of the later
    before: Prose | None
    after: Prose | None


@dataclass(frozen=True)
class Part:
    key: str
    title: Prose
    changes: list[Change]


@dataclass(frozen=True)
class Comparison:
    before: Edition
    after: Edition
    parts: list[Part]  # those that the format has, changed or not
    sections: list[Part]  # of the document, where its words changed


def compare(before: Edition, after: Edition) -> Comparison:
    sides = _Sides(before, after)
    found = {
        ("verdict", "The verdict"): sides.labelled(_verdict(before), _verdict(after)),
        ("headlines", "Headline figures"): sides.labelled(_headlines(before), _headlines(after)),
        ("plan", "The plan"): sides.plan(),
        ("checks", "Checks"): sides.checks(),
        ("register", "The register"): sides.register(),
    }
    parts = [Part(key, Prose.of(title), rows) for (key, title), rows in found.items() if rows is not None]
    return Comparison(before, after, parts, [part for part in sides.sections() if part.changes])


@dataclass(frozen=True)
class _Sides:
    """Each part is None where neither run has such a thing."""

    before: Edition
    after: Edition

    def labelled(self, old: Rows, new: Rows, pairs: Mapping[str, str] | None = None) -> list[Change] | None:
        if pairs is None:
            pairs = paired(_labels(old), _labels(new), known={key: key for key in new if key in old})
        changes = []
        for key, (label, value) in new.items():
            if key not in pairs:
                changes.append(Change("added", label, None, value))
            elif _gist(self.before.sheet, was := old[pairs[key]][1]) != _gist(self.after.sheet, value):
                changes.append(Change("changed", label, was, value))
        dropped = [Change("dropped", *old[key], None) for key in old if key not in pairs.values()]
        return changes + dropped if old or new else None

    def plan(self) -> list[Change] | None:
        old, new = _channels(self.before), _channels(self.after)
        pairs = self._channel_pairs()
        changes = self.labelled(_plan_figures(self.before), _plan_figures(self.after))
        if changes is None:
            return None
        for key, line in new.items():
            was = old[pairs[key]] if key in pairs else None
            moved = was and _value(self.before, was["share"]) != _value(self.after, line["share"])
            for change in self.labelled({key: _spending(was)} if was else {}, {key: _spending(line)}) or ():
                changes.append(replace(change, kind="reweighted") if moved else change)
        return changes + [Change("dropped", *_spending(old[k]), None) for k in old if k not in pairs.values()]

    def checks(self) -> list[Change] | None:
        """A check whose figures moved is no news unless its outcome did."""
        old, new = (
            {str(n): c for n, c in enumerate(s.delivered.checks())} for s in (self.before, self.after)
        )
        pairs = paired(*({key: check.says for key, check in side.items()} for side in (old, new)))
        was, now = self.before.sheet, self.after.sheet
        changes = []
        for key, check in new.items():
            if key not in pairs:
                changes.append(Change("added", check.says, None, _outcome(check, now)))
            elif (earlier := old[pairs[key]]).outcome(was) != check.outcome(now):
                changes.append(Change("flipped", check.says, _outcome(earlier, was), _outcome(check, now)))
        gone = (check for key, check in old.items() if key not in pairs.values())
        changes += [Change("dropped", check.says, _outcome(check, was), None) for check in gone]
        return changes if old or new else None

    def register(self) -> list[Change] | None:
        old, new = _entries(self.before), _entries(self.after)
        was, now = self.before.sheet.entries, self.after.sheet.entries

        # Which channel's rate an entry is. The later run's channels go by their places in the earlier.
        old_rates = _rated(_channels(self.before))
        places = self._channel_pairs()
        new_rates = {ref: places.get(key) for ref, key in _rated(_channels(self.after)).items()}

        def measure_alike(first: str, second: str) -> bool:
            if first in old_rates and second in new_rates and old_rates[first] != new_rates[second]:
                return False
            units = was[first].unit, now[second].unit
            return units[0] == units[1] or all(map(currencies_of, units))

        known = {ref: other for ref, other in self._same_rates() if ref in new and other in old}
        return self.labelled(
            old, new, paired(_labels(old), _labels(new), known=known, may_match=measure_alike)
        )

    def sections(self) -> Iterator[Part]:
        old, new = ({s.key: s for s in side.delivered.sections} for side in (self.before, self.after))
        for key, section in (old | new).items():
            if any(isinstance(block, Cards) for block in unfolded(section.blocks)):
                continue  # the register, which is matched entry by entry
            was, now = passages_of(old.get(key)), passages_of(new.get(key))
            gists = [_gist(self.before.sheet, p) for p in was], [_gist(self.after.sheet, p) for p in now]
            changes = [
                Change("changed" if a and b else "added" if b else "dropped", Prose.of(), a, b)
                for tag, i, j, k, m in SequenceMatcher(None, *gists, autojunk=False).get_opcodes()
                if tag != "equal"
                for a, b in zip_longest(was[i:j], now[k:m])
            ]
            # A title is printed at the later run's values, where the earlier run's ids mean nothing.
            yield Part(
                key,
                section.title if key in new else Prose.of(self.before.sheet.spell(section.title)),
                changes,
            )

    def _channel_pairs(self) -> dict[str, str]:
        old, new = (
            {k: _prose(c["channel"]) for k, c in _channels(s).items()} for s in (self.before, self.after)
        )
        return paired(old, new)

    def _same_rates(self) -> Iterator[tuple[str, str]]:
        """The plan says which entry is each channel's click rate, however the two runs worded it."""
        old, new = _channels(self.before), _channels(self.after)
        for key, other in self._channel_pairs().items():
            if new[key]["buying"] == old[other]["buying"]:
                yield from ((ref, old[other]["rates"][rate]) for rate, ref in new[key]["rates"].items())


def _gist(sheet: Sheet, prose: Prose) -> str:
    """With each figure's kind of origin but not its id, so that renumbering is no change."""
    return sheet.current(prose).spell(lambda ref: f"{sheet.figures[ref].text} ({sheet.figures[ref].origin})")


def _labels(rows: Rows) -> dict[str, Prose]:
    return {key: label for key, (label, _) in rows.items()}


def _verdict(edition: Edition) -> Rows:
    calls = (b for b in edition.delivered.blocks() if isinstance(b, Callout) and b.tone == "verdict")
    call = next(calls, None)
    return {"verdict": (Prose.of(), Prose.joined("\n", passages_in(call)))} if call else {}


def _headlines(edition: Edition) -> Rows:
    return {_gist(edition.sheet, h.label): (h.label, Prose.of(h.value)) for h in edition.delivered.headlines}


def _entries(edition: Edition) -> Rows:
    """Those in force: an entry that another replaced would be a second match for what both measure."""
    replaced, entries = edition.delivered.twins, edition.sheet.entries
    return {
        ref: (e.statement, Prose.of(Cite(figure=ref))) for ref, e in entries.items() if ref not in replaced
    }


def _media_plan(edition: Edition) -> dict[str, Any]:
    return dict(edition.result.get("media_plan") or {})


def _plan_figures(edition: Edition) -> Rows:
    plan = _media_plan(edition)
    return {k: (Prose.of(name), Prose.of(Cite(**plan[k]))) for k, name in PLAN_FIGURES.items() if plan.get(k)}


def _channels(edition: Edition) -> dict[str, dict[str, Any]]:
    return {str(place): line for place, line in enumerate(_media_plan(edition).get("channels", ()))}


def _rated(channels: Mapping[str, Any]) -> dict[str, str]:
    return {ref: key for key, line in channels.items() for ref in line["rates"].values()}


def _spending(line: Mapping[str, Any]) -> tuple[Prose, Prose]:
    return _prose(line["channel"]), Prose.of(Cite(**line["share"]), ", ", Cite(**line["amount"]))


def _prose(stored: Any) -> Prose:
    return Prose.of(stored) if isinstance(stored, str) else Prose.model_validate(stored)


def _value(edition: Edition, cite: Mapping[str, str]) -> Decimal | None:
    return edition.sheet.value(cite["figure"])


def _outcome(check: Check, sheet: Sheet) -> Prose:
    said = {"holds": "Holds. ", "fails": "Fails. ", "unknown": "No result. "}[check.outcome(sheet)]
    return Prose.of(said, sheet.current(check.finding(sheet)))
