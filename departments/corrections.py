"""People's corrections to a package: where they go, what code makes of them, and what they resolve."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import count

from departments import models
from departments.agents import Exposure
from departments.checking import Checker
from departments.findings import CODE, Finding, code_findings
from departments.objections import barred_by
from departments.package import Corrected, Package
from departments.public_copy import SLOT, PublicCopy, sentences_of
from departments.work import Work, plain
from prose.segments import Prose
from provenance.rows import reopened
from provenance.sheet import Sheet
from runs.models import Run


def digest_of(work: Work) -> str:
    return sha256(work.model_dump_json().encode()).hexdigest()


def with_passages(package: Package, agent: str, texts: Mapping[int, Prose]) -> Package:
    places = count()

    def corrected(prose: Prose, _: Exposure) -> Prose:
        return texts.get(next(places), prose)

    work = package.works[agent].rewritten(corrected)
    return package.model_copy(update={"works": {**package.works, agent: work}})


def as_corrected(run: Run, delivered: Package, sheet: Sheet) -> tuple[Package, dict[str, Corrected]]:
    """The package, and its points whose words are gone. A rerun may bar a correction that it left alone."""
    rows = list(models.Correction.objects.filter(run=run).select_related("author"))
    if not rows:
        return delivered, {}
    digests = {agent: digest_of(delivered.works[agent]) for agent in {row.agent for row in rows}}
    originals = {agent: delivered.works[agent].passages() for agent in digests}
    reruns = models.Rerun.objects.filter(run=run).count()
    texts: dict[str, dict[int, Prose]] = defaultdict(dict)

    def so_far() -> Package:
        package = delivered
        for agent, own in texts.items():
            package = with_passages(package, agent, own)
        return package

    applied: list[tuple[models.Correction, Prose]] = []
    for row in (row for row in rows if row.work_digest == digests[row.agent]):
        new = {row.place: Prose.model_validate(row.text)}
        if row.reruns != reruns:
            before = so_far()
            if faults_brought_in(run, before, with_passages(before, row.agent, new), row.agent, sheet):
                continue
        applied.append((row, texts[row.agent].get(row.place, originals[row.agent][row.place][0])))
        texts[row.agent] |= new
    package = so_far()
    return package, _resolved(package, applied, sheet)


def faults_brought_in(run: Run, before: Package, after: Package, agent: str, sheet: Sheet) -> list[Finding]:
    """In this agent's work and wherever its lines are included, with withheld words both in and out."""
    objected_to = barred_by(f for f in _objections(run, before) if f.by != CODE and f.is_public_claim)
    checker = Checker.of(before.registers, objected_to, reopened(run, sheet), run.brief_version.text)
    pairs = zip(before.works[agent].lines, after.works[agent].lines, strict=True)
    lines = {old.ref for old, new in pairs if old.text != new.text}
    agents = [key for key, work in after.works.items() if key == agent or lines & _included_in(work)]
    struck = {s: "" for point in before.points if point.finding for s in point.finding.sentences}

    def findings(package: Package) -> dict[tuple[str, ...], Finding]:
        copy = PublicCopy.as_drafted(package.works.values(), package.registers)
        copies = [copy, replace(copy, withheld=struck)] if struck else [copy]
        found = (f for key in agents for c in copies for f in code_findings(package.works[key], c, checker))
        return {tuple(finding.sentences): finding for finding in found}

    now = findings(after)
    known = findings(before) if now else {}
    # One that was there before is withheld, or a person has ruled on it.
    return [finding for sentences, finding in now.items() if sentences not in known]


def _objections(run: Run, package: Package) -> Iterable[Finding]:
    for findings in models.Review.objects.filter(run=run).values_list("findings", flat=True):
        yield from map(Finding.model_validate, findings)
    yield from (point.finding for point in package.points if point.finding)


def _included_in(work: Work) -> set[str]:
    return {ref for prose, _ in work.passages() for ref in SLOT.findall(plain(prose))}


def _resolved(
    package: Package, applied: Sequence[tuple[models.Correction, Prose]], sheet: Sheet
) -> dict[str, Corrected]:
    """A point is resolved by the last correction to replace its words, once they stand nowhere else."""

    @cache
    def public_sentences() -> set[str]:
        passages = (passage for work in package.works.values() for passage in work.passages())
        return {s for prose, seen in passages if seen != "internal" for s in sentences_of(plain(prose))}

    def stands(finding: Finding) -> bool:
        if finding.sentences:
            return not public_sentences().isdisjoint(finding.sentences)
        return any(
            finding.quote in sheet.unmarked(prose) for prose, _ in package.works[finding.target].passages()
        )

    resolved = {}
    for point in package.points:
        if (finding := point.finding) and finding.quote:
            at_fault = finding.sentences or [finding.quote]
            rows = [row for row, was in applied if any(words in sheet.unmarked(was) for words in at_fault)]
            if rows and not stands(finding):
                resolved[point.ref] = Corrected(by=rows[-1].author.email, on=rows[-1].created_at.date())
    return resolved
