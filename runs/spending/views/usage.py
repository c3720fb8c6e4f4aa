"""The page of usage, and its CSV."""

from dataclasses import replace
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.spreadsheets import csv_download
from accounts.views.door import READ, page
from runs.spending.usage import (
    DIMENSIONS,
    OF_THE_RUN,
    Row,
    Selection,
    added_up,
    export_usage,
    shown,
    usage_for,
)


@page(*READ)
def usage(request: HttpRequest, actor: Actor) -> HttpResponse:
    period = _period(request)
    pairs = [shown(row) for row in usage_for(actor, replace(period, by=("client", "format")))]
    totals = {row["simulated"]: row for row in added_up(pairs, "simulated")}
    # With no wish expressed, real cost, unless there is only simulated.
    simulated = request.GET.get("cost", "simulated" if list(totals) == [True] else "real") == "simulated"

    def rows_by(by: str) -> list[Row]:
        if by in OF_THE_RUN:
            return added_up((row for row in pairs if row["simulated"] == simulated), by)
        return [shown(row) for row in usage_for(actor, replace(period, by=(by,), simulated=simulated))]

    charts = {by: _bars(by, rows_by(by)) for by in (DIMENSIONS if simulated in totals else ())}
    context = {"period": period, "simulated": simulated, "total": totals.get(simulated), "charts": charts}
    return TemplateResponse(request, "spending/usage.html", context)


@page(*READ)
def usage_csv(request: HttpRequest, actor: Actor) -> HttpResponse:
    return csv_download("usage.csv", export_usage(actor, _period(request)))


def _period(request: HttpRequest) -> Selection:
    return Selection(since=request.GET.get("since", "").strip(), until=request.GET.get("until", "").strip())


def _bars(by: str, rows: list[Row]) -> list[Row]:
    """Months in their order, and anything else dearest first."""
    dearest = max(row["cost_usd"] for row in rows) or Decimal(1)
    ordered = rows if by == "month" else sorted(rows, key=lambda row: -row["cost_usd"])
    return [row | {"label": row[by], "percent": f"{100 * row['cost_usd'] / dearest:.1f}"} for row in ordered]
