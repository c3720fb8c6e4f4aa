"""The document's page before the run has delivered."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from exports.editions import Edition, wording_of
from exports.html.proofs import ProofFigures, ProofWriter, is_finished
from exports.html.report import report_context
from exports.html.still import StillCards
from exports.proofs import in_proof
from runs.models import EXTRACTION


def proof_page(request: HttpRequest, edition: Edition) -> HttpResponse | None:
    """None for an extraction, which never has a document."""
    context: dict[str, Any] = {"run": edition.run}
    if proof := in_proof(edition):
        cards = StillCards(ProofFigures(proof), wording_of(proof).phrases, {}, may_record=False)
        to_come = [section.key for section in proof.delivered.sections if not is_finished(section)]
        context |= report_context(ProofWriter(cards))
        context |= {"to_come": to_come, "finished": len(proof.delivered.sections) - len(to_come)}
    elif edition.run.format == EXTRACTION:
        return None
    return TemplateResponse(request, "exports/proof.html", context)
