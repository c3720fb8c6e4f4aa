"""A brief's extraction: a run of one step, whose finding holds for every version with the same words."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.tenancy import tenant
from briefs.actions import brief_for, brief_to_change
from briefs.extracted import Extracted, Field, checked
from briefs.models import Brief, BriefVersion
from briefs.versions import settle_points
from providers.profiles import Profile
from runs.actions import create_run, profile_for_new_runs, resume_run
from runs.models import EXTRACTION, Run, Status, Step

STEP = "extract"


def start_extraction(actor: Actor, brief_id: UUID | str) -> Run:
    """The same words are read once: asking again gives the same run, set going if it had stopped."""
    brief = brief_for(actor, brief_id)
    actor.require("control")
    Brief.objects.select_for_update(no_key=True).get(pk=brief.pk)  # so that a double click starts one run
    earlier = extraction_of(brief.latest)
    if earlier and _will_do(earlier, profile_for_new_runs()):
        return resume_run(actor, earlier.id)
    return create_run(actor, EXTRACTION, {}, brief_version_id=brief.latest.id, client_id=brief.client_id)


def confirm_fields(
    actor: Actor, brief_id: UUID | str, corrections: Mapping[str, str], *, based_on: int | None = None
) -> BriefVersion:
    """Settles each field as it was found, or as corrected. An empty correction leaves its field open.

    A campaign is settled only if it is named, since every format would then take it for the one on the table.
    """
    actor.require("write")
    brief = brief_to_change(actor, brief_id, based_on)
    if not (fields := fields_of(brief.latest)):
        raise Refused("This version's fields have not been extracted, so there is nothing to confirm.")
    found = {field.name: field.proposed for field in fields if field.name != "campaign"}
    return settle_points(actor, brief.id, found | dict(corrections))


def extraction_of(version: BriefVersion) -> Run | None:
    """The newest, in whatever state."""
    return _extractions(version).filter(brief_version__brief=version.brief_id).first()


def extracted_for(run: Run) -> Extracted | None:
    """From any brief of its client with the same words."""
    finished = _extractions(run.brief_version).filter(client=run.client_id, status=Status.DONE)
    profile = Profile.from_json(run.profile)
    return _finding_of(next((each for each in finished if _will_do(each, profile)), None))


def fields_of(version: BriefVersion) -> list[Field]:
    """Empty until its extraction has finished."""
    with tenant(version.organisation_id):  # a client's own tenant has no access to steps
        extracted = _finding_of(extraction_of(version))
    return _fields(version, extracted) if extracted else []


def gaps_in(version: BriefVersion) -> list[str]:
    """The points, as named in `QUESTIONS`, that are missing or in conflict. No model is called."""
    return gaps_among(fields_of(version))


def with_gaps(organisation_id: UUID, versions: Sequence[BriefVersion]) -> list[BriefVersion]:
    """Those for which `gaps_in` would find any, in the same few queries however many there are."""
    output = Step.objects.filter(key=STEP, run=OuterRef("pk")).order_by("-pk").values("output")[:1]
    runs = Run.objects.filter(format=EXTRACTION, brief_version__brief__in=[v.brief_id for v in versions])
    read = runs.annotate(output=Subquery(output)).select_related("brief_version").defer("prompts")
    with tenant(organisation_id):
        newest = {
            (r.brief_version.brief_id, r.brief_version.source): r.output for r in read.order_by("created_at")
        }
    found = ((version, newest.get((version.brief_id, version.source))) for version in versions)
    return [
        v for v, output in found if output and gaps_among(_fields(v, Extracted.model_validate_json(output)))
    ]


def gaps_among(fields: Iterable[Field]) -> list[str]:
    """Most briefs ask for a campaign and do not bring one, so having none is no gap."""
    return [
        field.name
        for field in fields
        if field.state == "conflict" or (field.state == "missing" and field.name != "campaign")
    ]


def _fields(version: BriefVersion, extracted: Extracted) -> list[Field]:
    settled, found = version.settlements, checked(version.source, extracted)
    return [Field(point, values, settled.get(point, "")) for point, values in found.items()]


def _will_do(extraction: Run, profile: Profile) -> bool:
    """What the built-in simulator found is no use to an agency that now has a model."""
    return profile.built_in_simulator or not Profile.from_json(extraction.profile).built_in_simulator


def _finding_of(run: Run | None) -> Extracted | None:
    step = Step.objects.filter(key=STEP, run=run).order_by("pk").last() if run else None
    return Extracted.model_validate_json(step.output) if step else None


def _extractions(version: BriefVersion) -> QuerySet[Run]:
    runs = Run.objects.filter(format=EXTRACTION)
    if version.prose:
        runs = runs.filter(
            brief_version__prose_length=version.prose_length, brief_version__text__startswith=version.prose
        )
    else:
        runs = runs.filter(brief_version__text=version.text)
    return runs.defer("prompts").order_by("-created_at")
