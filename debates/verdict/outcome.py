"""What a costed plan should bring, set against its target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from debates.panel import Panel
from exports.document import Block, Check, Heading, Items, Paragraph
from exports.register_blocks import break_even
from exports.wording import Wording
from prose.segments import Cite, Part, Prose
from prose.units import COUNT
from provenance.figures import Entry
from provenance.register import Register
from provenance.sensitivity import Sensitivity, rank
from provenance.sheet import Sheet

ASSUMPTIONS_UP_FRONT = 3


def gap_between(register: Register, results: Cite, target: Cite) -> Cite:
    """A target that is a range is met at its low end, so the gap is measured from there."""
    got, needed = results.figure, register.range_ends.get(f"{target.figure}.low", target.figure)
    formula = f"max({got} - {needed}, {needed} - {got})"
    return register.derive(formula, COUNT, "gap between results and target")


@dataclass(frozen=True)
class Outcome:
    results: Cite
    target: Cite
    gap: Cite

    def faults(self, sheet: Sheet, meets_target: bool) -> Iterator[str]:
        if meets_target != sheet.at_least(self.results, self.target):
            results, target = (sheet.figures[cite.figure].text for cite in (self.results, self.target))
            yield (
                f"By code's arithmetic this plan brings {results} against a target of {target}, so "
                "meets_target is wrong. Change the plan or the verdict, not the rates."
            )

    def for_writers(self, sheet: Sheet) -> tuple[Part, ...]:
        how = "clears the target" if sheet.at_least(self.results, self.target) else "falls short"
        against = (self.results, " results against ", self.target)
        return "Code's arithmetic: ", *against, f": it {how} by ", self.gap, "."

    def check(self, say: Wording, noun: Prose) -> Check:
        figures: dict[str, Part] = {
            "expected": self.results,
            "results": noun,
            "target": self.target,
            "gap": self.gap,
        }
        return Check(
            says=say("check_target"),
            left=self.results,
            right=self.target,
            if_holds=say("clears_target", **figures),
            if_fails=say("short_of_target", **figures).or_else(say("no_result")),
        )

    async def rank_entries(self, panel: Panel) -> list[Sensitivity]:
        async def work_out() -> list[Sensitivity]:
            return rank(panel.register, self.results, self.target)

        return await panel.desk.step("sensitivity", list[Sensitivity], work_out)


def rests_on_blocks(panel: Panel, ranked: Sequence[Sensitivity]) -> Iterator[Block]:
    if ranked:
        yield Heading(text=panel.say("rests_on"))
        items = [
            _assumption(panel.register.entries[swing.entry], swing, panel.say)
            for swing in ranked[:ASSUMPTIONS_UP_FRONT]
        ]
        yield Items(items=items, ordered=True)


def _assumption(entry: Entry, swing: Sensitivity, say: Wording) -> Paragraph:
    worst, best = (swing.at_low, swing.at_high) if swing.more_is_better else (swing.at_high, swing.at_low)
    spread = Prose.of(Cite(figure=entry.ref), ". ", say("across_range", low=worst, high=best), " ")
    text = Prose.of(spread, break_even(swing, say), " ", entry.validate_by)
    return Paragraph(
        lead=Prose.of(entry.statement, ":"), text=text.or_else(Prose.of(spread, entry.validate_by))
    )
