from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DictField, IntegerField, UUIDField

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from departments.api.endpoints import NewClearance
from departments.api.shapes import DiffPiece
from reviews.models import Kind
from reviews.queue import actions
from runs.api.endpoints import run_reply
from runs.api.shapes import Run


class ChangedPassage(Shape):
    where = CharField()
    pieces = DiffPiece(many=True)


class QuoteAndReason(Shape):
    quote = CharField(allow_blank=True)
    reason = CharField()


class ReviewItem(Shape):
    id = IntegerField()
    run = UUIDField(source="run_id")
    client = UUIDField(source="run.client_id", allow_null=True)
    kind = CharField(help_text=f"One of: {', '.join(Kind.values)}.")
    ref = CharField(allow_blank=True, help_text="Its point, claim or proposal; for an approval, the version.")
    title = CharField()
    objections = QuoteAndReason(many=True)
    diff = ChangedPassage(many=True)
    choices = DictField(child=CharField(), help_text="What each choice that is open would do.")
    settled = CharField(allow_blank=True, help_text="How, and by whom. Empty while it waits.")


class QueueFilter(Shape):
    state = Text(required=False, help_text=f"One of: {', '.join(actions.STATES)}. The first is the default.")
    kind = Text(required=False, help_text=f"One of: {', '.join(Kind.values)}.")
    run = UUIDField(required=False)
    client = UUIDField(required=False)


class NewJudgement(Body):
    outcome = Text(help_text=f"One of: {', '.join(actions.OUTCOMES)}.")
    reason = Text()


class NewProposal(Body):
    proposal = Text(help_text="In full. It takes the place of the campaign in the brief.")


class Queue(Endpoint):
    @operation("list_review_items", {200: page_of(ReviewItem)}, parameters=[QueueFilter, *PAGING])
    def get(self, request: Request) -> Response:
        """What waits for an admin, newest first."""
        self.actor.require("review")
        asked = read(QueueFilter(data=request.query_params))
        with self.actor.tenant():
            return self.page(actions.queue_for(self.actor, **asked), ReviewItem().to_representation)


class ItemEndpoint(Endpoint):
    def asked(self, item_id: int, body: type[Body]) -> Any:
        actions.item_for(self.actor, item_id)
        return read(body(data=self.request.data))

    def reply(self, item_id: int) -> Response:
        return Response(ReviewItem(actions.item_for(self.actor, item_id)).data)


class OneItem(ItemEndpoint):
    @operation("read_review_item", {200: ReviewItem})
    def get(self, request: Request, item_id: int) -> Response:
        """One item, with its quotes, reasons and diff."""
        with self.actor.tenant():
            return self.reply(item_id)


class Judgements(ItemEndpoint):
    @operation("decide_review_item", {200: ReviewItem}, body=NewJudgement)
    def post(self, request: Request, item_id: int) -> Response:
        """Upholds or overrules it. Its `choices` say what each does. A veto is never overruled."""
        with self.actor.tenant():
            actions.decide(self.actor, item_id, **self.asked(item_id, NewJudgement))
            return self.reply(item_id)


class SignOffs(ItemEndpoint):
    @operation("sign_off_claim", {200: ReviewItem}, body=NewClearance)
    def post(self, request: Request, item_id: int) -> Response:
        """Clears a claim, unless somebody has just done so."""
        with self.actor.tenant():
            actions.sign_off(self.actor, item_id, **self.asked(item_id, NewClearance))
            return self.reply(item_id)


class Reworks(ItemEndpoint):
    @operation("rework_vetoed_proposal", {201: Run}, body=NewProposal)
    def post(self, request: Request, item_id: int) -> Response:
        """Queues a new council for the changed proposal."""
        with self.actor.tenant():
            run = actions.rework(self.actor, item_id, **self.asked(item_id, NewProposal))
            return run_reply(self.actor, run.id, 201)
