"""A request to have work done again, and whether the bounds allowed it."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from departments.findings import Finding


class Review(BaseModel):
    kind: Literal["reject", "bounce", "approval"]
    by: str
    target: str
    granted: bool
    findings: list[Finding]
    reason: str


def review_of(
    kind: Literal["reject", "bounce"], target: str, findings: Sequence[Finding], granted: bool
) -> Review:
    reason = " ".join(dict.fromkeys(finding.reason for finding in findings))
    return Review(
        kind=kind, by=findings[-1].by, target=target, granted=granted, findings=list(findings), reason=reason
    )
