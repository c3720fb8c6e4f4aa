"""Which rows make up a run. What its agency did around it, such as approving or publishing, stays behind."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, Q

from accounts.actors import Permission
from runs.models import Run


@dataclass(frozen=True)
class Table:
    label: str
    way_to_run: str = "run"
    left_behind: tuple[str, ...] = ()

    @cached_property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    @cached_property
    def columns(self) -> dict[str, "Field[Any, Any]"]:
        fields = self.model._meta.concrete_fields
        return {f.attname: f for f in fields if f.name not in ("organisation", *self.left_behind)}

    def rows_of(self, run: Run) -> Iterator[dict[str, Any]]:
        rows = self.model._default_manager.filter(self._of(run)).distinct()
        return iter(rows.order_by("pk").values(*self.columns))

    def _of(self, run: Run) -> Q:
        if self.label == FACTS:  # a client's, so only those that the run started from or that answer it
            return Q(pk__in=run.assumption_set.values("fact")) | Q(assumption__run=run)
        return Q(**{self.way_to_run: run.pk})


RUN, FACTS, REMARKS = "runs.Run", "provenance.Fact", "runs.Remark"
# What it takes to add such a row by hand. A file is no way round that.
SIGN_OFFS: dict[str, Permission] = {"departments.Clearance": "control", "departments.Decision": "review"}
OF_ITS_AGENCY = ("client", "started_by", "idempotency_key", "prompts", "guidance", "limit_usd", "loaded_at")

TABLES = {
    table.label: table
    for table in (
        Table("briefs.Brief", "versions__run", left_behind=("client", "from_client", "created_at")),
        Table("briefs.BriefVersion"),
        Table(RUN, "pk", left_behind=OF_ITS_AGENCY),
        Table("runs.Step"),
        Table(REMARKS),
        Table("runs.Call", left_behind=("reserved_usd", "counted_usd")),
        Table("runs.Event"),
        Table(FACTS, left_behind=("client", "retired_at")),
        Table("provenance.Assumption"),
        Table("provenance.Figure"),
        Table("exports.Deliverable"),
        Table("exports.Scenario"),
        Table("exports.Revision"),
        Table("debates.Turn"),
        Table("debates.Challenge", "turn__run"),
        Table("debates.Flag"),
        Table("council.Gate"),
        Table("council.Ruling"),
        Table("council.CheckIn", "ruling__run"),
        Table("departments.Claim"),
        Table("departments.Language", "claim__run"),
        Table("departments.Clearance", "claim__run"),
        Table("departments.Review"),
        Table("departments.Artifact"),
        Table("departments.Decision"),
        Table("departments.Rerun"),
        Table("departments.Correction"),
    )
}
