from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.actors import Actor
from accounts.api.bodies import Body, Shape, Text, Value, read
from accounts.api.endpoint import Endpoint
from accounts.api.filters import Filters
from accounts.api.openapi import PAGING, operation, page_of
from briefs.actions import answer_run
from debates.rosters.starting import start_seated_run
from exports.editions import edition_of
from exports.run_json import run_json, run_summary
from providers.profiles import PROFILES
from runs.actions import resume_run, run_for, runs_for, stop_run
from runs.api.shapes import EventPage, Run, RunSummary
from runs.events import events_after
from runs.formats import USUAL_FORMAT, every_option
from runs.models import Status

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", location="header", description="Sent again, it returns the run that it started."
)


OPTION_FIELDS: dict[str, Callable[..., Any]] = {
    "choice": Value,
    "switch": serializers.BooleanField,
    "texts": lambda **options: serializers.ListField(child=Text(), **options),
}


class NewRun(Body):
    brief = Text(help_text="A brief's id.")
    format = Text(default=USUAL_FORMAT, help_text="`GET formats/` lists them, with their options and seats.")
    roster = serializers.ListField(
        child=Text(), required=False, help_text="Who sits, by key or name. The agency's own seats may."
    )
    models = serializers.DictField(child=Text(), required=False, help_text="VENDOR:NAME, by seat.")
    profile = Text(
        required=False, help_text=f"Which models sit: {' or '.join(PROFILES)}. By default, the first."
    )
    saved_roster = Text(
        required=False,
        help_text="The name of a saved roster, which `roster` and `models` override. "
        "Left out, it is the agency's default for the format; empty, it is none.",
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            option.name: OPTION_FIELDS[option.kind](required=False, help_text=option.help)
            for option in every_option()
        }


class Answer(Body):
    text = Text()


class EventQuery(Shape):
    after = serializers.IntegerField(min_value=0, default=0, help_text="The last `seq` that you have.")


class RunFilters(Filters):
    status = serializers.MultipleChoiceField(choices=Status.values, required=False, help_text="Any of these.")
    format = serializers.CharField(required=False)
    brief = serializers.UUIDField(required=False)

    lookups = Filters.lookups | {"status": "status__in", "brief": "brief_version__brief_id"}


def run_reply(actor: Actor, run_id: UUID, status: int = 200) -> Response:
    return Response(run_json(edition_of(actor, run_id)), status)


class Runs(Endpoint):
    @operation("list_runs", {200: page_of(RunSummary)}, parameters=[RunFilters, *PAGING])
    def get(self, request: Request) -> Response:
        """Newest first."""
        with self.actor.tenant():
            runs = RunFilters(data=request.query_params).narrow(runs_for(self.actor).listed())
            return self.page(runs, lambda run: run_summary(run, run.cost_usd))

    @operation("start_run", {201: Run}, body=NewRun, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Queues a run for the workers, and returns at once."""
        options = read(NewRun(data=request.data))
        brief_id, format_name = options.pop("brief"), options.pop("format")
        key = request.headers.get(IDEMPOTENCY_KEY.name, "")
        with self.actor.tenant():
            run = start_seated_run(self.actor, brief_id, format_name, options, idempotency_key=key)
            return run_reply(self.actor, run.id, 201)


class OneRun(Endpoint):
    @operation("read_run", {200: Run})
    def get(self, request: Request, run_id: UUID) -> Response:
        """All that the run has so far. Its prose carries the marks of its figures."""
        with self.actor.tenant():
            return run_reply(self.actor, run_id)


class Events(Endpoint):
    @operation("list_events", {200: EventPage}, parameters=[EventQuery])
    def get(self, request: Request, run_id: UUID) -> Response:
        """The event log, oldest first. More will come while `status` is queued or running."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id)
            events = events_after(run.id, read(EventQuery(data=request.query_params))["after"])
        following = None
        if events and events[-1]["seq"] < run.last_seq:
            following = replace_query_param(request.build_absolute_uri(), "after", events[-1]["seq"])
        return Response({"results": events, "next": following, "status": run.status})


class Stop(Endpoint):
    @operation("stop_run", {200: Run})
    def post(self, request: Request, run_id: UUID) -> Response:
        """Aborts the calls in flight. Finished steps are kept."""
        with self.actor.tenant():
            return run_reply(self.actor, stop_run(self.actor, run_id).id)


class Resume(Endpoint):
    @operation("resume_run", {200: Run})
    def post(self, request: Request, run_id: UUID) -> Response:
        """Carries a stopped, partial or failed run on from its finished steps. Any other is left as it is."""
        with self.actor.tenant():
            return run_reply(self.actor, resume_run(self.actor, run_id).id)


class Answers(Endpoint):
    @operation("answer_run", {200: Run}, body=Answer)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Answers the `question` of a waiting run, which then carries on."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="control")
            answer_run(self.actor, run.id, read(Answer(data=request.data))["text"])
            return run_reply(self.actor, run.id)
