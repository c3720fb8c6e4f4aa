"""How much of a debate a later call reads. Every token that it is not shown is one that is not paid for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from debates.panel import Panel
from debates.transcript import Round

WHOLE: Collection[str] = ()
NO_ARGUMENT = ("Argument",)
POSITIONS = ("Argument", "Challenge")
ESTIMATES = ("Position", "Argument", "Challenge")


def debated(panel: Panel) -> list[Round[Any]]:
    """The rounds of argument, without any that follow, such as scoring."""
    return panel.rounds[: panel.run.options["rounds"]]


@dataclass(frozen=True)
class Reading:
    """What is cut from the turns of the earlier rounds, and of the last. None leaves a round out."""

    earlier: Collection[str] | None = WHOLE
    last: Collection[str] | None = WHOLE

    def of(self, panel: Panel) -> list[str]:
        """The record. All that is no round, such as the brief, members' remarks and the audit, is kept."""
        sheet = panel.register
        *earlier, last = debated(panel)
        shorter = {
            held.for_prompt(sheet): "" if cut is None else held.for_prompt(sheet, cut=cut)
            for held, cut in (*((held, self.earlier) for held in earlier), (last, self.last))
        }
        return [kept for block in panel.record if (kept := shorter.get(block, block))]


WITHOUT_THE_DEBATE = Reading(earlier=None, last=None)
