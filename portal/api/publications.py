"""The agency's side of the portal. No key is made for a client's user, so their side has no routes."""

from typing import Any, ClassVar
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    SerializerMethodField,
    UUIDField,
)

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.filters import Filters
from accounts.api.openapi import operation, page_of
from exports.markdown import to_markdown
from portal import briefing, publishing, responding
from portal.printing import assumed_text, value_text
from runs.actions import run_for


class ClientDecision(Shape):
    outcome = CharField(help_text="`approved` or `changes`.")
    text = CharField(allow_blank=True)
    author = CharField(source="author.email")
    created_at = DateTimeField()


class Publication(Shape):
    id = UUIDField()
    run = UUIDField(source="run_id")
    client = UUIDField(source="client_id")
    number = IntegerField(help_text="What the client calls this version.")
    version = CharField()
    state = CharField(help_text="`published`, `outdated` (so the client cannot read it) or `withdrawn`.")
    author = CharField(source="author.email")
    created_at = DateTimeField()
    decision = ClientDecision(allow_null=True, help_text="The client's last word on this version.")


class PublicationFilters(Filters):
    run = UUIDField(required=False)

    lookups: ClassVar[dict[str, str]] = Filters.lookups | {"run": "run_id"}


class NewPublication(Body):
    version = Text(help_text="The approved one, as `runs/{id}/approval/` gives it.")


class PublicationPreview(Shape):
    markdown = CharField()


class ClientComment(Shape):
    id = IntegerField()
    publication = UUIDField(source="publication_id")
    author = CharField(source="author.email")
    from_agency = BooleanField()
    text = CharField()
    created_at = DateTimeField()


class NewReply(Body):
    text = Text()


class ClientConfirmation(Shape):
    id = IntegerField()
    entry = CharField(source="ref")
    statement = CharField()
    assumed = SerializerMethodField()
    value = SerializerMethodField()
    agrees = BooleanField()
    evidence = CharField(source="source", allow_blank=True)
    author = CharField(source="author.email")
    created_at = DateTimeField()
    adopted_at = DateTimeField(allow_null=True)

    def get_assumed(self, row: Any) -> str:
        return assumed_text(row)

    def get_value(self, row: Any) -> str:
        return value_text(row)


class ClientQuestion(Shape):
    id = IntegerField()
    question = CharField(source="text")
    answer = CharField(allow_blank=True, help_text="Empty until the client answers.")
    answered_by = CharField(source="answered_by.email", allow_null=True)
    awaited = BooleanField(source="is_awaited", help_text="The run still waits at this question.")
    created_at = DateTimeField()


class NewClientQuestion(Body):
    question = Text(required=False, help_text="Otherwise, the run's own words.")


class Publications(Endpoint):
    @operation("list_publications", {200: page_of(Publication)}, parameters=[PublicationFilters])
    def get(self, request: Request) -> Response:
        """Newest first, each with its client's decision."""
        with self.actor.tenant():
            rows = publishing.publications_for(self.actor)
            rows = PublicationFilters(data=request.query_params).narrow(rows)
            return self.page(rows, lambda row: Publication(row).data)


class RunPublication(Endpoint):
    @operation("publish_run", {201: Publication}, body=NewPublication)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Shows the approved version to the run's client, in place of any earlier one."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="review")
            published = publishing.publish(self.actor, run_id, **read(NewPublication(data=request.data)))
            return Response(Publication(published).data, 201)

    @operation("withdraw_run", {204: None})
    def delete(self, request: Request, run_id: UUID) -> Response:
        """Takes it out of the client's portal."""
        with self.actor.tenant():
            publishing.withdraw(self.actor, run_id)
            return Response(status=204)


class Preview(Endpoint):
    @operation("preview_publication", {200: PublicationPreview})
    def get(self, request: Request, run_id: UUID) -> Response:
        """What the client would read if the present version were published."""
        with self.actor.tenant():
            return Response({"markdown": to_markdown(publishing.preview(self.actor, run_id).edition)})


class Comments(Endpoint):
    @operation("list_comments", {200: page_of(ClientComment)})
    def get(self, request: Request, run_id: UUID) -> Response:
        """The client's comments and the agency's replies, oldest first."""
        with self.actor.tenant():
            rows = responding.comments_on(run_for(self.actor, run_id).id)
            return self.page(rows, lambda row: ClientComment(row).data)

    @operation("reply_to_client", {201: ClientComment}, body=NewReply)
    def post(self, request: Request, run_id: UUID) -> Response:
        """The client reads it under the agency's name."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="write")
            said = responding.reply(self.actor, run_id, **read(NewReply(data=request.data)))
            return Response(ClientComment(said).data, 201)


class Confirmations(Endpoint):
    @operation("list_confirmations", {200: page_of(ClientConfirmation)})
    def get(self, request: Request, run_id: UUID) -> Response:
        """The assumptions that the client has confirmed or corrected, oldest first."""
        with self.actor.tenant():
            rows = responding.confirmations_on(run_for(self.actor, run_id).id)
            return self.page(rows, lambda row: ClientConfirmation(row).data)


class Adoption(Endpoint):
    @operation("adopt_confirmation", {201: ClientConfirmation})
    def post(self, request: Request, run_id: UUID, confirmation_id: int) -> Response:
        """Records the client's value as a fact, from which their later runs start."""
        with self.actor.tenant():
            responding.adopt(self.actor, run_id, confirmation_id)
            return Response(
                ClientConfirmation(responding.confirmations_on(run_id).get(pk=confirmation_id)).data, 201
            )


class Questions(Endpoint):
    @operation("list_client_questions", {200: page_of(ClientQuestion)})
    def get(self, request: Request, run_id: UUID) -> Response:
        """Those that were passed on, with the client's answers. No answer reaches the run by itself."""
        with self.actor.tenant():
            rows = briefing.questions().filter(run=run_for(self.actor, run_id))
            return self.page(rows, lambda row: ClientQuestion(row).data)

    @operation("pass_on_question", {201: ClientQuestion}, body=NewClientQuestion)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Puts a waiting run's question about its brief to the client."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="control")
            passed = briefing.pass_on_question(
                self.actor, run_id, **read(NewClientQuestion(data=request.data))
            )
            return Response(ClientQuestion(passed).data, 201)
