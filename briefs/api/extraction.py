"""An extraction as JSON: the same object from the API and the command line."""

from typing import Any
from uuid import UUID

from accounts.actors import Actor
from accounts.errors import NotFound
from briefs.actions import brief_for
from briefs.api.shapes import ExtractedField
from briefs.extraction import extraction_of, fields_of, gaps_among
from exports.run_json import run_summary
from runs.actions import runs_for


def extraction_json(actor: Actor, brief_id: UUID | str) -> dict[str, Any]:
    version = brief_for(actor, brief_id).latest
    if not (found := extraction_of(version)):
        raise NotFound(f"The fields of version {version.number} have not been extracted.")
    run, fields = runs_for(actor).get(pk=found.pk), fields_of(version)
    return {
        "version": version.number,
        "run": run_summary(run, run.cost_usd),
        "gaps": gaps_among(fields),
        "fields": ExtractedField(fields, many=True).data,
    }
