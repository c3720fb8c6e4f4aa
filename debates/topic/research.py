"""Each persona searches the web for its own case, before it first speaks."""

from collections.abc import Sequence

from pydantic import BaseModel

from debates.showing import show_cues
from debates.topic.citing import CITATION, Page
from debates.topic.seating import portrait
from debates.topic.sitting import Sitting
from providers.types import Source
from runs.context import fan_out
from runs.outcomes import RunFailed, StepFailed
from runs.prompts import Prompt, quoted

NOTES_TOKENS = 1_500  # the queries count too


class Findings(BaseModel):
    notes: str = ""
    sources: list[Source] = []
    failed: bool = False


async def research(sitting: Sitting, key: str, seats: Sequence[str]) -> None:
    panel, run, library = sitting.panel, sitting.panel.run, sitting.library
    motion = quoted("motion", panel.register.spell(sitting.frame.motion))

    async def search(seat: str) -> Findings:
        # Queries leave the vendor, so the searcher is shown the motion and not the whole topic.
        persona = quoted("your_persona", portrait(sitting, seat))
        asked = run.words("research", motion=motion, persona=persona, today=panel.today.isoformat())
        reply = await run.search(
            f"{key}.{seat}",
            panel.model_of(seat),
            Prompt(run.words("house"), (), asked),
            max_tokens=NOTES_TOKENS,
            searches=sitting.depth.searches,
        )
        if reply.stop == "refused":
            raise StepFailed(f"{key}.{seat}", "The model refused to search.")
        return Findings(notes=reply.text, sources=list(reply.sources))

    async def search_all() -> list[Findings]:
        results = await fan_out(map(search, seats))
        if len(results) > 1 and all(isinstance(result, StepFailed) for result in results):
            raise RunFailed(f"Nobody's research could be done. {results[0]}")
        return [Findings(failed=True) if isinstance(result, StepFailed) else result for result in results]

    await show_cues(panel, key, {f"{key}.{seat}": seat for seat in seats})
    shelved: dict[int, Page] = {}
    for seat, found in zip(seats, await run.step(key, list[Findings], search_all), strict=True):
        if found.failed:
            sitting.failed_searches.append(seat)
        if pages := library.shelve(found.sources):
            # Any numbers in the notes are the model's own, and would be taken for ours.
            notes = library.with_numbers(CITATION.sub("", found.notes))
            sitting.research_notes[seat] = f"You found {' '.join(page.mark for page in pages)}.\n{notes}"
            shelved |= {page.number: page for page in pages}
    listed = "\n".join(map(_listed, shelved.values())) or "The search found nothing."
    panel.record.append(run.words("sources", sources=quoted(key.replace(".", "_"), listed)))


def _listed(page: Page) -> str:
    passages = "".join(f" | passage: {excerpt}" for excerpt in page.excerpts)
    return " ".join(f"{page.mark} {page.title} | {page.url}{passages}".split())
