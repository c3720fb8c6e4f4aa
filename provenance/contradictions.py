"""One small call that looks for contradictions between parts written in parallel. Code checks each find."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from briefs.quotes import ALIKE, find_quote
from prose.references import without_typed_marks
from prose.sentences import SENTENCE_END
from provenance.desk import Desk, Draft
from provenance.register import Register
from provenance.scribe import Scribe
from runs.context import RunContext
from runs.outcomes import StepFailed
from runs.prompts import Prompt, quoted
from runs.replies import Few, Line, Passage, Unreadable, read_json

MOST_FINDINGS = 3
FINDING_TOKENS = 300
FEWEST_CHARACTERS = 15  # a shorter quotation could be found by chance
MOST_GROWTH = 2  # past this it is no longer the same sentence


class Finding(BaseModel):
    stands: Line
    wrong: Passage
    instead: Passage


class Findings(BaseModel):
    contradictions: Few[Finding]


class Mend(BaseModel):
    part: str
    sentence: str  # exactly as it stands in the part, once
    instead: str

    def made_in(self, text: str) -> str:
        return text.replace(self.sentence, self.instead, 1)


async def find_mends(run: RunContext, key: str, settled: str, parts: Mapping[str, str]) -> list[Mend]:
    """`settled` binds every part, and is never changed. If the call fails, the parts stand as written."""

    async def ask() -> list[Mend]:
        shown = [quoted("part", f"{name}\n\n{text}") for name, text in parts.items()]
        try:
            found = await run.ask(
                key,
                "utility",
                Prompt(run.words("contradictions"), (quoted("settled", settled),), "\n\n".join(shown)),
                partial(read_json, Findings),
                max_tokens=FINDING_TOKENS * (MOST_FINDINGS + 1),
                schema=Findings,
                retry=False,
            )
        except StepFailed:
            return []
        return list(borne_out(found.contradictions[:MOST_FINDINGS], settled, parts))

    return await run.step(key, list[Mend], ask)


def borne_out(findings: Sequence[Finding], settled: str, parts: Mapping[str, str]) -> Iterator[Mend]:
    """Those that quote one sentence from one place, and what it contradicts from another."""
    for finding in findings:
        wrong, instead = finding.wrong.strip().translate(ALIKE), without_typed_marks(finding.instead).strip()
        if min(len(wrong), len(finding.stands.strip())) < FEWEST_CHARACTERS:
            continue
        if not 0 < len(instead) <= len(wrong) * MOST_GROWTH or any(
            map(SENTENCE_END.search, (wrong, instead))
        ):
            continue
        places = [name for name, text in parts.items() for _ in range(text.translate(ALIKE).count(wrong))]
        others = [settled, *(text for name, text in parts.items() if name not in places)]
        if len(places) == 1 and any(find_quote(text, finding.stands, whole_words=True) for text in others):
            start = parts[places[0]].translate(ALIKE).index(wrong)
            yield Mend(part=places[0], sentence=parts[places[0]][start : start + len(wrong)], instead=instead)


async def reconciled(desk: Desk, key: str, settled: str, drafts: Mapping[str, Draft[Any]]) -> dict[str, Any]:
    """The drafts, with each mend that leaves its part readable and adds no bare or wrong number."""
    mended = dict(drafts)
    replies = {name: draft.manuscript.reply for name, draft in drafts.items()}
    for mend in await find_mends(desk.run, key, settled, replies):
        if not (old := mended.get(mend.part)):
            continue
        reply = mend.made_in(old.manuscript.reply)
        new = replace(old, manuscript=old.manuscript.model_copy(update={"reply": reply}), tried=None)
        try:
            if _faults(new, desk.register) <= _faults(old, desk.register):
                mended[mend.part] = new
        except Unreadable:
            continue
    return mended


def _faults(draft: Draft[Any], register: Register) -> set[str]:
    trial = Scribe(register.fork(), draft.voice, draft.manuscript.repairs, known=draft.known)
    draft.piece.build(draft.manuscript.reply, trial)
    return {fault.message for fault in trial.faults}
