from uuid import UUID

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import client_for, client_if_named
from accounts.api.bodies import Body, Text, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from provenance.api.shapes import Fact
from provenance.facts import MOST_FACTS, add_rate, facts_for, record_finding, retire_fact
from provenance.rate_cards import Rate, add_rate_card
from runs.actions import run_for


class Finding(Body):
    outcome = serializers.ChoiceField(["confirmed", "refuted"])
    value = Value(default=None, help_text="The real value. Refuting an entry needs it.")
    evidence = Text()
    client = Text(default="", help_text="A name. Needed only if the run's brief had no client.")


class NewRate(Body):
    statement = Text(help_text="What it measures.")
    value = Value(help_text='With its unit, like "EUR 7.50", unless `unit` is given.')
    unit = Text(default="")
    source = Text()  # type: ignore[assignment]  # DRF moves declared fields off the class


RATE_OR_CARD = PolymorphicProxySerializer("RateOrCard", [NewRate, NewRate(many=True)], None, many=False)
FACT_OR_FACTS = PolymorphicProxySerializer("FactOrFacts", [Fact, page_of(Fact)], None)


class Findings(Endpoint):
    @operation("record_finding", {201: Fact}, body=Finding)
    def post(self, request: Request, run_id: UUID, entry: str) -> Response:
        """An entry turned out right or wrong. The client's later runs start from its real value."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="write")
            body = read(Finding(data=request.data))
            client = client_if_named(self.actor, body["client"])
            fact = record_finding(
                self.actor, run.id, entry, body["outcome"], body["value"], body["evidence"], client
            )
            return Response(Fact(fact).data, 201)


class Facts(Endpoint):
    @operation("list_facts", {200: page_of(Fact)}, parameters=PAGING)
    def get(self, request: Request, client_id: UUID) -> Response:
        """What the client's next run will start from, oldest first."""
        with self.actor.tenant():
            facts = facts_for(self.actor, client_for(self.actor, client_id)).select_related("assumption")
            return self.page(facts, Fact().to_representation)

    @operation("add_facts", {201: FACT_OR_FACTS}, body=RATE_OR_CARD)
    def post(self, request: Request, client_id: UUID) -> Response:
        """One rate, or a rate card as a list: all of it is added, or none."""
        with self.actor.tenant():
            client = client_for(self.actor, client_id)
            self.actor.require("write")
            if not isinstance(request.data, list):
                fact = add_rate(self.actor, client, **read(NewRate(data=request.data)))
                return Response(Fact(fact).data, 201)
            rates = read(
                serializers.ListSerializer(child=NewRate(), data=request.data, max_length=MOST_FACTS)
            )
            card = {f"Item {number}": Rate(**rate) for number, rate in enumerate(rates, 1)}
            facts = add_rate_card(self.actor, client, card)
            return Response({"results": Fact(facts, many=True).data, "next": None}, 201)


class OneFact(Endpoint):
    @operation("retire_fact", {204: None})
    def delete(self, request: Request, client_id: UUID, fact_id: int) -> Response:
        """Later runs no longer start from it. Runs that used it keep it."""
        with self.actor.tenant():
            retire_fact(self.actor, fact_id, client_for(self.actor, client_id))
        return Response(status=204)
