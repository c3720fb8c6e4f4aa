from functools import partial
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.fields import BooleanField, CharField, FloatField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from briefs.reading import LONGEST_BRIEF
from providers.profiles import STANDARD
from runs.actions import profile_for
from runs.formats import USUAL_FORMAT, every_option, offered_format
from runs.spending.estimates import estimate_of
from runs.spending.measurements import Size


class EstimateQuery(Shape):
    format = CharField(default=USUAL_FORMAT)
    profile = CharField(default=STANDARD)
    roster = CharField(required=False, help_text="The keys of the seats, with commas between.")
    characters = IntegerField(
        default=0, min_value=0, max_value=LONGEST_BRIEF, help_text="The brief's length."
    )

    def get_fields(self) -> dict[str, Any]:
        kinds: dict[str, Any] = {"choice": CharField, "switch": partial(BooleanField, allow_null=True)}
        options = (option for option in every_option() if option.kind in kinds)
        return super().get_fields() | {
            o.name: kinds[o.kind](required=False, help_text=o.help) for o in options
        }


ESTIMATE = inline_serializer(
    "Estimate",
    {
        "format": CharField(),
        "seconds": FloatField(),
        "cost_usd": FloatField(allow_null=True, help_text="Null if a model has no known price."),
        "past_runs": IntegerField(help_text="With none, it rests on token counts from the simulator."),
        "basis": CharField(),
        "simulated": BooleanField(),
        "vendors": serializers.ListField(child=CharField(), help_text="Who will see the brief."),
        "limit_usd": FloatField(),
    },
)


class Estimate(Endpoint):
    @operation("estimate_run", {200: ESTIMATE}, parameters=[EstimateQuery])
    def get(self, request: Request) -> Response:
        """What a run of this format is likely to take and cost, and which vendors will see its brief."""
        self.actor.require("read")
        asked = read(EstimateQuery(data=request.query_params))
        chosen, characters = offered_format(asked.pop("format")), asked.pop("characters")
        with self.actor.tenant():
            profile = profile_for(chosen, asked.pop("profile"), None)
            roster = {"roster": asked.pop("roster").split(",")} if "roster" in asked else {}
            size = Size(chosen.settle_options(asked | roster), characters)
            return Response(ESTIMATE.to_representation(estimate_of(chosen.name, profile, size)))
