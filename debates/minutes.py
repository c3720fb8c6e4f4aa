"""What is kept of a finished debate, so that its panel can sit again without being run again."""

import json
from functools import partial
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from accounts.models import Member
from debates.panel import Panel
from debates.seats import Seat
from prose.segments import replace_prose
from provenance.listing import as_reference, with_references
from runs.models import Run, Step
from runs.prompts import quoted

MINUTES = "minutes"


class Minutes(BaseModel):
    language: str
    currency: str
    brief_names: frozenset[tuple[str, str]]
    phrases: dict[str, str]
    seats: list[Seat]  # those who took part, the spokesperson first
    record: list[str]
    last_round: int
    kept: dict[str, Any] = {}  # whatever its format needs to check an answer

    @property
    def names(self) -> dict[str, str]:
        return {seat.key: seat.name for seat in self.seats}


async def keep_minutes(panel: Panel, result: dict[str, Any], kept: object) -> None:
    register = panel.register
    delivered = replace_prose(
        to_jsonable_python(result),
        partial(with_references, register),
        lambda cite: as_reference(register, cite.figure),
    )
    took_part = dict.fromkeys([panel.spokesperson, *(turn.seat for turn in panel.turns), *panel.judges])
    outcome = json.dumps(delivered, ensure_ascii=False)

    async def write() -> Minutes:
        anonymous = await panel.run.transact(lambda _: _without_addresses(outcome))
        return Minutes(
            language=register.language,
            currency=register.currency,
            brief_names=register.brief_names,
            phrases=dict(panel.say.phrases),
            seats=[panel.seats[seat] for seat in took_part],
            record=[*panel.record, quoted("delivered", anonymous)],
            last_round=panel.rounds[-1].number if panel.rounds else 0,
            kept=to_jsonable_python(kept or {}),
        )

    await panel.run.step(MINUTES, Minutes, write, inputs=[panel.record, outcome])


def _without_addresses(text: str) -> str:
    """A result may quote an entry, which names whoever supplied it."""
    for address in Member.objects.values_list("user__email", flat=True):
        text = text.replace(address, "a member")
    return text


def minutes_of(run: Run) -> Minutes | None:
    kept = Step.objects.filter(run=run, key=MINUTES).order_by("pk").last()
    return Minutes.model_validate_json(kept.output) if kept else None
