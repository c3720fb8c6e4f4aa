"""Work done again: a few passages patched, or a fresh start, and then all that was built on it."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from departments.agents import Agent, Exposure, upstream, waves
from departments.asking import in_shape
from departments.building import FEWEST_CHARACTERS, build, keep
from departments.entering import scan_for
from departments.findings import Finding
from departments.firm import Firm
from departments.heads import Revision
from departments.showing import head_of, listed, numbered, prompt_for
from departments.work import Work, as_text, plain
from prose.segments import Prose
from provenance.desk import Piece
from provenance.scribe import Scribe
from runs.outcomes import StepFailed
from runs.prompts import quoted
from runs.replies import Unreadable, read_json

REVISION_TOKENS = 5_000  # thirty paragraphs rewritten: past that, an agent starts again


async def revise(
    firm: Firm, among: Sequence[Agent], findings: Sequence[Finding], must: Sequence[Agent]
) -> None:
    """`must` answer the findings. Any other of `among` follows only if a head that it read has changed."""
    changed: list[Work] = []  # as each was before
    for wave in waves(among):
        behind = {a: [w for w in changed if w.agent in (u.key for u in upstream(a))] for a in wave}
        due = [agent for agent in wave if agent in must or behind[agent]]
        notes = {agent: _notes(firm, findings, behind[agent]) for agent in due}
        results = await firm.desk.write_all([_revision(firm, a, notes[a]) for a in due], firm.voice)
        for agent, revised in zip(due, results, strict=True):
            before = firm.works[agent.key]
            if isinstance(revised, StepFailed):
                raise revised
            if revised:
                await keep(firm, revised)
            else:
                await build(firm, [agent], [*notes[agent], quoted("set_aside", head_of(firm, before))])
            after = firm.works[agent.key]
            if (after.head, after.lines) != (before.head, before.lines):
                changed.append(before)


def _notes(firm: Firm, findings: Sequence[Finding], behind: Sequence[Work]) -> list[str]:
    earlier = [quoted("since_changed", head_of(firm, work)) for work in behind]
    return [*earlier, listed("findings", findings)]


def _revision(firm: Firm, agent: Agent, notes: Sequence[str]) -> Piece[Work | None]:
    work, words = firm.works[agent.key], firm.run.words
    seen = dict.fromkeys(exposure for _, exposure in work.passages())
    rules = "\n\n".join(words(f"rules/{exposure}") for exposure in seen)
    piece: Piece[Work | None] = Piece(
        firm.key(agent.department, agent.key, work.version + 1, "revision"),
        firm.room.model_of(agent.key),
        prompt_for(
            firm, agent, "revision", alone=[numbered(firm, work), *notes], agent_name=agent.name, rules=rules
        ),
        REVISION_TOKENS,
        Work | None,  # type: ignore[arg-type]
        partial(_patched, work),
    )
    return in_shape(firm, agent, Revision, piece)


def _patched(work: Work, reply: str, scribe: Scribe) -> Work | None:
    """None if the agent would rather start again."""
    revision, places = read_json(Revision, reply), count(1)
    if revision.start_again:
        return None
    patches = {patch.passage: patch.text for patch in revision.patches}
    if unknown := sorted(patches.keys() - range(1, len(work.passages()) + 1)):
        raise Unreadable(f"patches: there is no passage {unknown[0]}.")

    def patch(prose: Prose, exposure: Exposure) -> Prose:
        text = patches.get(next(places))
        return prose if text is None else scan_for(exposure, scribe)(text.replace("**", ""))

    revised = work.rewritten(patch)
    has_lost_its_lines = bool(work.lines) and not any(line.text for line in revised.lines)
    if has_lost_its_lines or not revised.head or len(plain(as_text(revised.body))) < FEWEST_CHARACTERS:
        raise Unreadable("patches: they leave too little of the work. Rewrite passages, or start again.")
    return revised.model_copy(update={"version": work.version + 1})
