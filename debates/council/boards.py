"""The gate and the ruling, for those who watch."""

from collections.abc import Mapping

from debates.council.gate import Gate
from debates.council.judging import Ruling
from debates.council.proposing import Proposals
from debates.council.seats import JUDGE
from debates.council.verdicts import FIX, GO, GO_WITH_FIXES, NO_GO, PASS, POINTS, VETO
from debates.panel import Panel
from debates.showing import Cell, Row, Tone, show_board, show_outcome

TONES: dict[str, Tone] = {
    PASS: "good",
    FIX: "caution",
    VETO: "bad",
    GO: "good",
    GO_WITH_FIXES: "caution",
    NO_GO: "bad",
}


async def show_gates(panel: Panel, proposals: Proposals, gates: Mapping[str, Gate]) -> None:
    words, spell = panel.say.phrases, panel.register.spell

    def cells(gate: Gate | None) -> list[Cell]:
        if gate is None:
            return [Cell(text="–") for _ in POINTS]
        return [Cell(text=f.verdict, tone=TONES[f.verdict], detail=spell(f.reason)) for f in gate.findings]

    rows = [Row(label=spell(p.pitch.name), cells=cells(gates.get(key))) for key, p in proposals.items()]
    await show_board(panel, "gate", words["section_gate"], [words[f"point_{p}"] for p in POINTS], rows)


async def show_ruling(panel: Panel, ruling: Ruling) -> None:
    word, reading = ruling.word, ruling.reading
    await show_outcome(
        panel, JUDGE.key, reading.reason, word=word, tone=TONES[word], confidence=reading.confidence
    )
