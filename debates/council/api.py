from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from debates.council import models
from debates.council.check_ins import check_in, check_in_json
from runs.actions import run_for


class RealFigures(Body):
    spend = Value(help_text="All spend so far, in the plan's currency.")
    revenue = Value(help_text="All revenue so far, in the plan's currency.")
    conversions = Value()


class CheckIn(Shape):
    id = serializers.IntegerField()
    author = serializers.CharField()
    created_at = serializers.DateTimeField()
    early = serializers.BooleanField(help_text="Entered before the kill date.")
    currency = serializers.CharField()
    spend = serializers.FloatField()
    revenue = serializers.FloatField()
    conversions = serializers.IntegerField()
    cpa = serializers.FloatField(allow_null=True)
    mer = serializers.FloatField(allow_null=True)
    advice = serializers.ChoiceField(models.CheckIn.Advice.values)
    reasons = serializers.ListField(child=serializers.CharField())


class CheckIns(Endpoint):
    @operation("check_in", {201: CheckIn}, body=RealFigures)
    def post(self, request: Request, run_id: UUID) -> Response:
        """A campaign's real figures, against a council's kill criteria. The run lists them as `check_ins`."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="write")
            entered = check_in(self.actor, run.id, **read(RealFigures(data=request.data)))
            return Response(check_in_json(entered), 201)
