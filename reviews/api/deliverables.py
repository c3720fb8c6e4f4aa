"""A run's passages, revisions and approval."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation, page_of
from departments.api.shapes import DiffPiece
from exports.editions import edition_of
from exports.run_json import run_json
from reviews import approvals
from reviews.correcting.actions import correct_passage, passages_of
from reviews.correcting.revisions import at_revision, latest_number, revisions_of
from runs.actions import run_for
from runs.api.shapes import Run


class Passage(Shape):
    id = CharField(source="key")
    section = CharField()
    text = CharField(allow_blank=True, help_text="A figure is a reference, such as {A4|EUR 14}.")
    public = BooleanField(help_text="It may leave the agency, so it is checked as a campaign's copy is.")


class PassageList(Shape):
    revision = IntegerField()
    results = Passage(many=True)
    next = CharField(allow_null=True, help_text="Always null: the passages of one revision come together.")


class NewCorrection(Body):
    text = Text()
    revision = IntegerField(
        help_text="The one that you read. If it is no longer the latest, this is refused."
    )


class Revision(Shape):
    number = IntegerField()
    created_at = DateTimeField()
    author = CharField(
        source="correction.author.email", allow_null=True, help_text="Null if the run made it."
    )
    section = CharField(source="correction.section", allow_null=True)
    diff = DiffPiece(source="pieces", many=True)


class NewApproval(Body):
    version = Text(help_text="The one that you read.")


class ApprovalState(Shape):
    version = CharField()
    approved_by = CharField(allow_null=True, help_text="Null unless this very version is approved.")
    approved_at = DateTimeField(allow_null=True)
    obstacle = CharField(allow_null=True, help_text="Why nobody can approve it.")


class Passages(Endpoint):
    @operation("list_passages", {200: PassageList})
    def get(self, request: Request, run_id: UUID) -> Response:
        """Every passage that can be corrected, in reading order."""
        with self.actor.tenant():
            revision = latest_number(run_for(self.actor, run_id))
            passages = passages_of(edition_of(self.actor, run_id)).all()
            return Response(PassageList({"revision": revision, "results": passages, "next": None}).data)


class Corrections(Endpoint):
    @operation("correct_passage", {201: Revision}, body=NewCorrection)
    def post(self, request: Request, run_id: UUID, key: str) -> Response:
        """Makes a new revision. A new bare number gets a mark, and an entry that names its author."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="write")
            correct_passage(self.actor, run_id, key, **read(NewCorrection(data=request.data)))
            return Response(Revision(revisions_of(run)[-1]).data, 201)


class Revisions(Endpoint):
    @operation("list_revisions", {200: page_of(Revision)})
    def get(self, request: Request, run_id: UUID) -> Response:
        """Oldest first, each with what changed."""
        with self.actor.tenant():
            listed = revisions_of(run_for(self.actor, run_id))
            return Response({"results": Revision(listed, many=True).data, "next": None})


class OneRevision(Endpoint):
    @operation("read_revision", {200: Run})
    def get(self, request: Request, run_id: UUID, number: int) -> Response:
        """The run, with its `result` as that revision had it."""
        with self.actor.tenant():
            return Response(run_json(at_revision(edition_of(self.actor, run_id), number)))


class Approvals(Endpoint):
    @operation("read_approval", {200: ApprovalState})
    def get(self, request: Request, run_id: UUID) -> Response:
        """The deliverable's present version, and whether that is approved."""
        with self.actor.tenant():
            return self._state(run_id)

    @operation("approve_run", {201: ApprovalState}, body=NewApproval)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Approves one exact version for publication. Any later change ends the approval."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="review")
            approvals.approve(self.actor, run_id, **read(NewApproval(data=request.data)))
            return self._state(run_id, 201)

    def _state(self, run_id: UUID, status: int = 200) -> Response:
        edition = edition_of(self.actor, run_id)
        approval = approvals.approval_in_force(edition)
        state = {
            "version": approvals.version_of(edition),
            "approved_by": approval and approval.author.email,
            "approved_at": approval and approval.created_at,
            "obstacle": approvals.obstacle_to_approval(edition),
        }
        return Response(ApprovalState(state).data, status)
