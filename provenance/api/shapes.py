"""A fact as JSON, for the API and the command line."""

from rest_framework import serializers

from accounts.api.bodies import Shape
from prose.numerals import json_number
from provenance import models
from provenance.facts import fact_text


class Fact(Shape):
    id = serializers.IntegerField()
    client = serializers.UUIDField(source="client_id")
    kind = serializers.ChoiceField(models.Fact.Kind.values)
    statement = serializers.CharField()
    text = serializers.SerializerMethodField()
    value = serializers.SerializerMethodField("get_amount")
    unit = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]  # DRF moves declared fields off the class
    author = serializers.CharField(source="author.email")
    recorded_at = serializers.DateTimeField()
    run = serializers.UUIDField(source="assumption.run_id", allow_null=True, help_text="Of a finding.")
    entry = serializers.CharField(source="assumption.ref", allow_null=True, help_text="Of a finding.")

    def get_text(self, fact: models.Fact) -> str:
        return fact_text(fact)

    def get_amount(self, fact: models.Fact) -> float:
        return json_number(fact.value)
