"""The third move: the referees read everything so far. Neither hears the other."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from briefs.intake import Intake
from debates.council.dossier import Dossier
from debates.council.gate import Gate, file_gate, gate_cue
from debates.council.opposing import Opposition, file_opposition, opposition_cue
from debates.council.proposing import Proposals
from debates.council.rows import store_gates
from debates.council.seats import ADVOCATE
from debates.moves import Cue, Failures, hear
from debates.panel import Panel
from debates.transcript import Stage, Turn
from runs.outcomes import RunFailed

STAGE = Stage("referee", "Referees")
EITHER: Any = Gate | Opposition


async def referee(
    panel: Panel, dossier: Dossier, proposals: Proposals, intake: Intake
) -> tuple[Turn[Opposition], dict[str, Gate]]:
    """A proposal whose gate went unanswered has none in the result."""
    cues: list[Cue[Any]] = [opposition_cue(panel, dossier, proposals, intake)]
    cues += [gate_cue(panel, dossier, proposal) for proposal in proposals.values()]
    opposition, *gated = (await hear(panel, STAGE, cues, EITHER, quorum=_both_speak, on_record=False)).turns
    gates = {turn.shape.proposal: turn.shape for turn in gated}
    await panel.run.once("gates", partial(store_gates, gates.values()))
    file_opposition(dossier, opposition)
    for proposal in proposals:
        file_gate(dossier, proposal, gates.get(proposal))
    return opposition, gates


def _both_speak(cues: Sequence[Cue[Any]], failures: Failures) -> None:
    """An outage is no ground for a NO-GO either: the run fails, and a resume asks only who was silent."""
    if ADVOCATE.key in failures:
        raise RunFailed(
            f"The Devil's Advocate did not answer, so there is no ruling. {failures[ADVOCATE.key]}"
        )
    if len(failures) == len(cues) - 1:
        raise RunFailed(f"Compliance did not answer, so there is no GO. {next(iter(failures.values()))}")
