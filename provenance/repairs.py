"""One small call that mends numbers with no origin or a wrong one. Code checks each mend."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel

from prose import formulas
from prose.references import as_shown, find_references, without_typed_marks
from prose.scanner import scan
from prose.sentences import sentence_around, stems, subject
from prose.units import kind_of, unit_of
from provenance.listing import describe, listing
from provenance.passages import Fault
from provenance.scribe import Scribe
from runs.context import RunContext
from runs.outcomes import StepFailed
from runs.prompts import Prompt, quoted
from runs.replies import Passage, read_json

MOST_SENTENCES = 40  # keeps the call small; numbers in the rest are still marked, as unsourced
TOKENS_PER_SENTENCE = 200


class Fix(BaseModel):
    number: int
    sentence: Passage


class Fixes(BaseModel):
    fixes: list[Fix]


@dataclass(frozen=True)
class Sentence:
    text: str  # the whole string that it stands in
    start: int
    end: int
    faults: tuple[Fault, ...]

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]


async def repair(run: RunContext, key: str, trial: Scribe) -> dict[str, str]:
    """Each faulty string of a trial reading, mended."""
    sentences = _faulty_sentences(trial.faults)[:MOST_SENTENCES]
    if not sentences:
        return {}
    known = [ref for ref in trial.register.figures if ref in trial.known]
    figures = listing(trial.register, [*known, *trial.names.values()], trial.names)
    numbered = "\n\n".join(
        f"{number}. {sentence.words}\nFault: {' '.join(fault.message for fault in sentence.faults)}"
        for number, sentence in enumerate(sentences, 1)
    )
    prompt = Prompt(run.words("repair"), (quoted("figures", figures),), quoted("sentences", numbered))
    try:
        reply = await run.ask(
            f"repair.{key}",
            "utility",
            prompt,
            partial(read_json, Fixes),
            max_tokens=TOKENS_PER_SENTENCE * (len(sentences) + 1),
            schema=Fixes,
            retry=False,  # without it the numbers are still marked, so it is not worth waiting twice
        )
    except StepFailed:
        return {}
    fixes = {fix.number: without_typed_marks(fix.sentence).strip() for fix in reply.fixes}
    mended: dict[str, str] = {}
    for number, sentence in reversed(list(enumerate(sentences, 1))):  # backwards, so that places stay true
        if fixes.get(number) and _is_sound(sentence, fixes[number], trial):
            text = mended.get(sentence.text, sentence.text)
            mended[sentence.text] = text[: sentence.start] + fixes[number] + text[sentence.end :]
    return mended


def _faulty_sentences(faults: Iterable[Fault]) -> list[Sentence]:
    by_text: dict[str, list[Sentence]] = defaultdict(list)
    for fault in dict.fromkeys(faults):
        start, end = sentence_around(fault.text, fault.start, fault.end)
        found = by_text[fault.text]
        if found and start < found[-1].end:
            found[-1] = replace(found[-1], end=max(end, found[-1].end), faults=(*found[-1].faults, fault))
        else:
            found.append(Sentence(fault.text, start, end, (fault,)))
    return [sentence for sentences in by_text.values() for sentence in sentences]


def _is_sound(old: Sentence, new: str, trial: Scribe) -> bool:
    only_ties = all(fault.is_bare for fault in old.faults)
    if only_ties and as_shown(new).split() != as_shown(old.words).split():
        return False
    check = Scribe(trial.register.fork(), trial.voice, names=trial.names, known=trial.known)
    check.prose(new)
    if not all(fault.is_bare for fault in check.faults):
        return False
    language = trial.register.language
    cited_before = {
        name for old_one in find_references(old.words, language) for name in _names(old_one.target)
    }
    bare_before = {
        (q.value, q.kind) for fault in old.faults for q in scan(fault.text[fault.start : fault.end])
    }
    for reference in find_references(new, language):
        names = (name for name in _names(reference.target) if name not in cited_before)
        added = list(filter(None, map(trial.find, names)))
        if not added:
            continue
        meant, figure = reference.meant, trial.register.figures[added[0]]
        # A signless number may stand for money in a reference, but 40 found bare is not thereby 40%.
        if reference.kind == "cites" and meant and (meant.value, meant.kind) in bare_before:
            written = unit_of(meant, figure.unit)
            if written != kind_of(figure.unit):
                return False
        near = subject(as_shown(new[: reference.start]), reference.after + as_shown(new[reference.end :]))
        if not any(near & _subject_of(trial, ref) for ref in added):
            return False
    return True


def _names(target: str) -> list[str]:
    return formulas.names_in(formulas.tidy(target))


def _subject_of(trial: Scribe, ref: str) -> set[str]:
    description = describe(trial.register, ref.partition(".")[0])
    if trial.register.figures[ref].span is None:
        return set(stems(description))
    # A stated figure is described by the brief's words on either side of a bracket.
    before, _, rest = description.partition("⟦")
    known_as, _, after = rest.partition("⟧")
    return subject(before, after) | set(stems(known_as))
