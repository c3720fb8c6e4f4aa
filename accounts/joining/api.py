from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.joining.invitations import STATUSES, invitation_for, invitations_for, invite, revoke
from accounts.joining.views.frame import site_of
from accounts.models import Role
from accounts.people.members import MOST_CLIENTS


class Invitation(Shape):
    id = serializers.UUIDField()
    email = serializers.CharField()
    role = serializers.ChoiceField(Role.choices)
    client_id = serializers.UUIDField(allow_null=True)
    only_clients = serializers.ListField(child=serializers.UUIDField(), allow_null=True)
    status = serializers.CharField(help_text=f"One of: {', '.join(STATUSES)}.")
    invited_by = serializers.CharField(source="inviter.user.email")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()


class SentInvitation(Invitation):
    link = serializers.CharField(help_text="Shown only this once.")


class NewInvitation(Body):
    email = Text()
    role = serializers.ChoiceField(Role.choices)
    client_id = serializers.UUIDField(required=False, help_text="Whose user they are, for the client role.")
    only_clients = serializers.ListField(
        child=serializers.UUIDField(), required=False, max_length=MOST_CLIENTS, help_text="To limit staff."
    )


class InvitationFilter(Shape):
    status = serializers.ChoiceField(STATUSES, required=False)


class Invitations(Endpoint):
    @operation("list_invitations", {200: page_of(Invitation)}, parameters=(*PAGING, InvitationFilter))
    def get(self, request: Request) -> Response:
        """The agency's invitations, newest first."""
        self.actor.require("manage")
        wanted = read(InvitationFilter(data=request.query_params))
        with self.actor.tenant():
            return self.page(invitations_for(self.actor, **wanted), Invitation().to_representation)

    @operation("invite", {201: SentInvitation}, body=NewInvitation)
    def post(self, request: Request) -> Response:
        """Invites an address for seven days, in place of any invitation that waits for it."""
        self.actor.require("manage")
        terms = read(NewInvitation(data=request.data))
        with self.actor.tenant():
            invitation, link = invite(self.actor, site=site_of(request), **terms)
            return Response({**Invitation(invitation).data, "link": link}, 201)


class OneInvitation(Endpoint):
    @operation("read_invitation", {200: Invitation})
    def get(self, request: Request, invitation_id: UUID) -> Response:
        """One invitation, without its link."""
        with self.actor.tenant():
            return Response(Invitation(invitation_for(self.actor, invitation_id)).data)

    @operation("revoke_invitation", {204: None})
    def delete(self, request: Request, invitation_id: UUID) -> Response:
        """Its link stops working."""
        with self.actor.tenant():
            revoke(self.actor, invitation_id)
        return Response(status=204)
