from uuid import UUID

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import client_if_named
from accounts.api.bodies import ExactJSONParser, Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.filters import Filters
from accounts.api.openapi import PAGING, operation, page_of
from briefs.actions import brief_for, listed_briefs
from briefs.api import shapes
from briefs.api.extraction import extraction_json
from briefs.differences import differences
from briefs.extraction import confirm_fields, start_extraction
from briefs.fields import points_in
from briefs.revising import revise_with_files
from briefs.uploads.actions import add_brief_from
from briefs.versions import version_numbered
from debates.rerunning import rerun
from runs.api.endpoints import IDEMPOTENCY_KEY, run_reply
from runs.api.shapes import Run


class BriefFilters(Filters):
    awaits_run = serializers.BooleanField(required=False, help_text="Only what clients sent and nobody ran.")
    title = serializers.CharField(required=False, help_text="Words in it.")

    lookups = Filters.lookups | {"title": "title__icontains"}


class Against(Shape):
    against = serializers.IntegerField(required=False, help_text="A version. By default, the one before.")


class Briefs(Endpoint):
    parser_classes = (ExactJSONParser, MultiPartParser)

    @operation("list_briefs", {200: page_of(shapes.BriefSummary)}, parameters=[BriefFilters, *PAGING])
    def get(self, request: Request) -> Response:
        """Newest first, without their text."""
        with self.actor.tenant():
            briefs = listed_briefs(self.actor)
            briefs = BriefFilters(data=request.query_params).narrow(briefs)
            return self.page(briefs, shapes.BriefSummary().to_representation)

    @operation("add_brief", {201: shapes.Brief}, body=shapes.NewBrief)
    def post(self, request: Request) -> Response:
        """Text, files, points such as `budget`, or any mixture. Points override the rest."""
        self.actor.require("write")
        body = read(shapes.NewBrief(data=shapes.with_every_file(request)))
        text, settled = body.get("text", ""), {k: v for k, v in points_in(body).items() if v}
        with self.actor.tenant():
            client = client_if_named(self.actor, body["client"])
            brief = add_brief_from(
                self.actor, text, body["file"], title=body["title"], client=client, settled=settled
            )
            return Response(shapes.Brief(brief_for(self.actor, brief.id)).data, 201)


class OneBrief(Endpoint):
    @operation("read_brief", {200: shapes.Brief})
    def get(self, request: Request, brief_id: UUID) -> Response:
        """Its latest version."""
        with self.actor.tenant():
            return Response(shapes.Brief(brief_for(self.actor, brief_id)).data)


class Versions(Endpoint):
    parser_classes = (ExactJSONParser, MultiPartParser)

    @operation("list_brief_versions", {200: page_of(shapes.BriefVersionSummary)}, parameters=PAGING)
    def get(self, request: Request, brief_id: UUID) -> Response:
        """Newest first, without their text."""
        with self.actor.tenant():
            versions = brief_for(self.actor, brief_id).versions.select_related("author").order_by("-number")
            return self.page(versions.defer("text"), shapes.BriefVersionSummary().to_representation)

    @operation("revise_brief", {201: shapes.BriefVersion}, body=shapes.NewBriefVersion)
    def post(self, request: Request, brief_id: UUID) -> Response:
        """What is left out stays as it is. An empty point is no longer settled."""
        with self.actor.tenant():
            brief_for(self.actor, brief_id)
            self.actor.require("write")
            body = read(shapes.NewBriefVersion(data=shapes.with_every_file(request)))
            text, points = body.get("text"), points_in(body)
            new = revise_with_files(
                self.actor, brief_id, text, body["file"], points, based_on=body.get("based_on")
            )
            return Response(shapes.BriefVersion(new).data, 201)


class OneVersion(Endpoint):
    @operation("read_brief_version", {200: shapes.BriefVersion})
    def get(self, request: Request, brief_id: UUID, number: int) -> Response:
        """It never changes."""
        with self.actor.tenant():
            return Response(
                shapes.BriefVersion(version_numbered(brief_for(self.actor, brief_id), number)).data
            )


class Differences(Endpoint):
    @operation("compare_brief_versions", {200: shapes.BriefDifferences}, parameters=[Against])
    def get(self, request: Request, brief_id: UUID, number: int) -> Response:
        """Each changed passage with the lines around it. The first version is set against itself."""
        with self.actor.tenant():
            brief = brief_for(self.actor, brief_id)
            other = read(Against(data=request.query_params)).get("against", max(number - 1, 1))
            after, before = version_numbered(brief, number), version_numbered(brief, other)
        found = {"before": other, "after": number, "passages": differences(before.text, after.text)}
        return Response(shapes.BriefDifferences(found).data)


class Extraction(Endpoint):
    @operation("read_extraction", {200: shapes.Extraction})
    def get(self, request: Request, brief_id: UUID) -> Response:
        """The fields of the newest version, each with its quote and confidence."""
        with self.actor.tenant():
            return Response(extraction_json(self.actor, brief_id))

    @operation("extract_brief", {202: shapes.Extraction})
    def post(self, request: Request, brief_id: UUID) -> Response:
        """Queues a run of one step. The same words are read once, however often this is asked."""
        with self.actor.tenant():
            start_extraction(self.actor, brief_id)
            return Response(extraction_json(self.actor, brief_id), 202)


class Confirm(Endpoint):
    @operation("confirm_brief", {200: shapes.BriefVersion}, body=shapes.Confirmation)
    def post(self, request: Request, brief_id: UUID) -> Response:
        """Settles each field as `proposed`, or as given here, in a new version. An empty one stays open.

        `campaign` is settled only if it is given here.
        """
        with self.actor.tenant():
            brief_for(self.actor, brief_id)
            self.actor.require("write")
            body = read(shapes.Confirmation(data=request.data))
            new = confirm_fields(self.actor, brief_id, points_in(body), based_on=body.get("based_on"))
            return Response(shapes.BriefVersion(new).data)


class Rerun(Endpoint):
    @operation("rerun_on_newest_version", {201: Run}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, run_id: UUID) -> Response:
        """Queues this run's format, options, seats and models on the newest version of its brief."""
        key = request.headers.get(IDEMPOTENCY_KEY.name, "")
        with self.actor.tenant():
            return run_reply(self.actor, rerun(self.actor, run_id, idempotency_key=key).id, 201)
