"""What a council's gate vetoed, read from its stored result."""

from collections.abc import Mapping
from typing import Any

from debates.council.verdicts import VETO
from prose.segments import Prose


def vetoed_quotes(result: Mapping[str, Any]) -> list[Prose]:
    findings = (finding for proposal in result["proposals"] for finding in proposal["findings"])
    return [Prose.model_validate(finding["quote"]) for finding in findings if finding["verdict"] == VETO]
