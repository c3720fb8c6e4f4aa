"""The judge's scores and the result, for those who watch."""

from collections.abc import Sequence

from debates.judged.cast import JUDGE, Bout
from debates.judged.scoring import marks_in_words
from debates.judged.tally import NO_CLEAR_WINNER, Score, Tally
from debates.panel import Panel
from debates.showing import Cell, Row, show_board, show_outcome
from prose.segments import Prose


async def show_scores(panel: Panel, bouts: Sequence[Bout], tally: Tally) -> None:
    """Every round has its column from the start, so the table keeps its shape as it fills."""
    say, given = panel.say, {(score.seat, score.stage): score for score in tally.scores}

    def cell(score: Score | None) -> Cell:
        if score is None:
            return Cell(text="–")
        return Cell(text=str(score.total), detail=panel.register.spell(marks_in_words(say, score)))

    def row(seat: str) -> Row:
        total = Cell(text=str(tally.total(seat)), share=tally.total(seat) / tally.possible)
        cells = [cell(given.get((seat, bout.key))) for bout in bouts]
        return Row(label=panel.names[seat], seat=seat, cells=[*cells, total])

    columns = [*(bout.title for bout in bouts), say.phrases["total"]]
    rows = [row(seat) for seat in panel.roster]
    await show_board(panel, f"scores.{tally.rounds}", say.phrases["section_scores"], columns, rows)


async def show_winner(panel: Panel, tally: Tally, answer: Prose) -> None:
    word = "No clear winner" if tally.outcome == NO_CLEAR_WINNER else f"{panel.names[tally.outcome]} wins"
    await show_outcome(panel, JUDGE.key, answer, word=word)
