from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, DateField

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from departments import actions
from departments.agents import DEPARTMENTS
from departments.api.shapes import Artifact
from departments.history import history_json, history_of
from runs.actions import run_for
from runs.api.endpoints import IDEMPOTENCY_KEY, run_reply
from runs.api.shapes import Run


class NewClearance(Body):
    evidence = Text()
    wording = Text(help_text="It goes into the public copy word for word.")
    expires_on = DateField(required=False, help_text="The last day on which it holds.")


class Withdrawal(Shape):
    reason = Text(help_text="Why the clearance no longer holds.")


class NewDecision(Body):
    reason = Text()
    keep = BooleanField(default=False, help_text="Overrules an objection to quality, and keeps the wording.")


class NewRerun(Body):
    department = Text(help_text=f"One of: {', '.join(DEPARTMENTS)}.")


class Campaigns(Endpoint):
    @operation("start_campaign", {201: Run}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, run_id: UUID) -> Response:
        """Queues a campaign that builds on this finished strategy and its register."""
        key = request.headers.get(IDEMPOTENCY_KEY.name, "")
        with self.actor.tenant():
            run = actions.start_from_strategy(self.actor, run_id, idempotency_key=key)
            return run_reply(self.actor, run.id, 201)


class Artifacts(Endpoint):
    @operation("read_artifact", {200: Artifact})
    def get(self, request: Request, run_id: UUID, agent: str) -> Response:
        """Every draft by one agent, oldest first, with nothing withheld. They are not for publication."""
        with self.actor.tenant():
            return Response(history_json(history_of(self.actor, run_id, agent)))


class Clearances(Endpoint):
    @operation("clear_claim", {200: Run}, body=NewClearance)
    def post(self, request: Request, run_id: UUID, claim: str) -> Response:
        """The wording takes the place of the claim's substitute throughout the public copy."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="control")
            actions.clear_claim(self.actor, run_id, claim, **read(NewClearance(data=request.data)))
            return run_reply(self.actor, run_id)

    @operation("withdraw_clearance", {200: Run}, parameters=[Withdrawal])
    def delete(self, request: Request, run_id: UUID, claim: str) -> Response:
        """The claim is a GAP again, which may put the package back on hold."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="control")
            asked = read(Withdrawal(data=request.data or request.query_params))
            actions.withdraw_clearance(self.actor, run_id, claim, **asked)
            return run_reply(self.actor, run_id)


class Decisions(Endpoint):
    @operation("decide_point", {200: Run}, body=NewDecision)
    def post(self, request: Request, run_id: UUID, point: str) -> Response:
        """Closes one of `open_points`: signs a condition off, or strikes out what is at fault."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="control")
            actions.decide_point(self.actor, run_id, point, **read(NewDecision(data=request.data)))
            return run_reply(self.actor, run_id)


class Reruns(Endpoint):
    @operation("rerun_department", {200: Run}, body=NewRerun)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Queues a department to work again on the same upstream work. Those after it follow."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="control")
            actions.rerun_department(self.actor, run_id, **read(NewRerun(data=request.data)))
            return run_reply(self.actor, run_id)
