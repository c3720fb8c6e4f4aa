from uuid import UUID

from rest_framework.fields import CharField, FloatField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from runs.actions import run_for
from runs.models import Limit, Run
from runs.spending import actions, models
from runs.spending.limits import allowances, spent_this_month


class SpendLimits(Shape):
    run_limit_usd = FloatField()
    month_limit_usd = FloatField()
    spent_this_month_usd = FloatField(help_text="Real spend, as the limit counts it.")


class NewSpendLimits(Body):
    run_limit_usd = Value(required=False)
    month_limit_usd = Value(required=False)


class RunLimit(Shape):
    limit_usd = FloatField()
    spent_usd = FloatField()
    reserved_usd = FloatField(help_text="The worst case of the calls in flight.")
    waits_at = CharField(allow_null=True, help_text=" or ".join(Limit.values))


class NewRunLimit(Body):
    limit_usd = Value()


class Limits(Endpoint):
    @operation("read_limits", {200: SpendLimits})
    def get(self, request: Request) -> Response:
        """The agency's spend limits, and how much of this month's is used."""
        self.actor.require("manage")
        with self.actor.tenant():
            return _limits_reply()

    @operation("set_limits", {200: SpendLimits}, body=NewSpendLimits)
    def patch(self, request: Request) -> Response:
        """Runs that wait at a limit which rises carry on."""
        self.actor.require("manage")
        asked = read(NewSpendLimits(data=request.data))
        with self.actor.tenant():
            actions.set_limits(
                self.actor, run_usd=asked.get("run_limit_usd"), month_usd=asked.get("month_limit_usd")
            )
            return _limits_reply()


def _limits_reply() -> Response:
    limits = vars(models.Terms.in_force()) | {"spent_this_month_usd": spent_this_month()}
    return Response(SpendLimits(limits).data)


class LimitOfRun(Endpoint):
    @operation("read_run_limit", {200: RunLimit})
    def get(self, request: Request, run_id: UUID) -> Response:
        """The run's limit, how much of it is used, and whether the run waits at a limit."""
        with self.actor.tenant():
            return _run_limit_reply(run_for(self.actor, run_id))

    @operation("raise_run_limit", {200: RunLimit}, body=NewRunLimit)
    def put(self, request: Request, run_id: UUID) -> Response:
        """Raises the limit for this run alone. If the run waits at it, it carries on."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="manage")
            limit_usd = read(NewRunLimit(data=request.data))["limit_usd"]
            return _run_limit_reply(actions.raise_run_limit(self.actor, run.id, limit_usd))


def _run_limit_reply(run: Run) -> Response:
    standing = vars(allowances(run)[Limit.RUN]) | {"waits_at": run.limit_reached or None}
    return Response(RunLimit(standing).data)
