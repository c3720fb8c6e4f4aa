"""Bringing what the agency knows about a client into a run's register."""

from collections.abc import Callable
from datetime import date

from provenance.desk import Desk
from provenance.facts import facts_in_force
from provenance.models import Fact
from provenance.scribe import Scribe, Voice
from runs.models import Run

CERTAIN = 100


async def supply_facts(desk: Desk, voice_for: Callable[[str, str, date], Voice]) -> None:
    """As they stood when the run first looked. `voice_for` words a fact's source, author and date."""
    register = desk.register

    def read(run: Run) -> list[Fact]:
        return list(facts_in_force(run.client_id)) if run.client_id else []

    async def enter() -> None:
        for fact in await desk.run.transact(read):
            voice = voice_for(fact.source, fact.author.email, fact.recorded_at.date())
            scribe = Scribe(register, voice)
            ref = register.open_entry(voice.origin, fact.value, fact.value, fact.value, fact.unit, "")
            words = {"statement": fact.statement, "basis": voice.basis}
            scribe.enter(
                ref, CERTAIN, fact=fact.pk, **{key: scribe.prose(text, ref) for key, text in words.items()}
            )

    await desk.step("facts", type(None), enter)
