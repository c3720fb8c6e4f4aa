from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ChoiceField

from accounts.actors import Actor
from accounts.api.bodies import Body, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from debates.actions import ask_follow_up, put_to_panel
from debates.remarks import HEARD_BETWEEN_ROUNDS
from exports.editions import edition_of
from exports.run_json import remark_json
from runs.actions import run_for
from runs.api import shapes
from runs.models import Remark

# Not a class statement, whose field `source` would hide the attribute that every serializer has.
NewRemark = type(
    "NewRemark",
    (Body,),
    {
        "kind": ChoiceField([kind.value for kind in HEARD_BETWEEN_ROUNDS], default="question"),
        "text": Text(),
        "source": Text(default="", help_text="Where a fact comes from. A fact must have one."),
    },
)


class NewFollowUp(Body):
    text = Text()
    seat = Text(
        default="", help_text="The key or name of a seat that took part. By default, the spokesperson."
    )


def _created(actor: Actor, remark: Remark) -> Response:
    return Response(remark_json(edition_of(actor, remark.run_id), remark.pk), 201)


class Remarks(Endpoint):
    @operation("put_to_panel", {201: shapes.Remark}, body=NewRemark)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Puts a question or a fact to a panel whose floor is open. It is heard at the next break."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="control")
            body = read(NewRemark(data=request.data))
            is_fact = body["kind"] == Remark.Kind.FACT
            remark = put_to_panel(self.actor, run.id, body["text"], is_fact=is_fact, source=body["source"])
            return _created(self.actor, remark)


class FollowUps(Endpoint):
    @operation("ask_follow_up", {201: shapes.Remark}, body=NewFollowUp)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Queues a done run for one answer. When it is done again, its `remarks` hold that answer."""
        with self.actor.tenant():
            run = run_for(self.actor, run_id, to="control")
            body = read(NewFollowUp(data=request.data))
            return _created(self.actor, ask_follow_up(self.actor, run.id, body["text"], body["seat"]))
