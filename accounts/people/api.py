from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import models
from accounts.api.bodies import Body, Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.people import members as people


class Member(Shape):
    id = serializers.IntegerField()
    email = serializers.CharField(source="user.email")
    role = serializers.ChoiceField(models.Role.choices)
    client_id = serializers.UUIDField(allow_null=True, help_text="Whose user they are, for the client role.")
    only_clients = serializers.ListField(
        child=serializers.UUIDField(), allow_null=True, help_text="Null for staff who see every client."
    )


class MemberChange(Body):
    role = serializers.ChoiceField(models.Role.choices, required=False)
    only_clients = serializers.ListField(
        child=serializers.UUIDField(),
        required=False,
        max_length=people.MOST_CLIENTS,
        help_text="Limits them.",
    )
    all_clients = serializers.BooleanField(required=False, help_text="Lifts their limit.")


class MemberFilter(Shape):
    role = serializers.ChoiceField(models.Role.choices, required=False)
    client_id = serializers.UUIDField(required=False)


class MemberEndpoint(Endpoint):
    def shown(self, member: models.Member) -> Any:
        if member.only_clients and (seen := self.actor.only_clients) is not None:
            member.only_clients = [client_id for client_id in member.only_clients if client_id in seen]
        return Member(member).data


class Members(MemberEndpoint):
    @operation("list_members", {200: page_of(Member)}, parameters=(*PAGING, MemberFilter))
    def get(self, request: Request) -> Response:
        """The agency's staff and its clients' users, oldest first."""
        with self.actor.tenant():
            members = people.members_for(self.actor)
            wanted = read(MemberFilter(data=request.query_params))
            return self.page(members.filter(**{k: v for k, v in wanted.items() if v}), self.shown)


class OneMember(MemberEndpoint):
    @operation("read_member", {200: Member})
    def get(self, request: Request, member_id: int) -> Response:
        """One member."""
        with self.actor.tenant():
            return Response(self.shown(people.member_for(self.actor, member_id)))

    @operation("change_member", {200: Member}, body=MemberChange)
    def patch(self, request: Request, member_id: int) -> Response:
        """Changes a role, or the clients that a member or viewer sees. Only an owner makes or unmakes one."""
        with self.actor.tenant():
            people.member_to_manage(self.actor, member_id)
            terms = read(MemberChange(data=request.data))
            return Response(self.shown(people.change_member(self.actor, member_id, **terms)))

    @operation("remove_member", {204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        """Ends their keys and their open streams too. The last owner cannot be removed."""
        with self.actor.tenant():
            people.remove_member(self.actor, member_id)
        return Response(status=204)


class Membership(MemberEndpoint):
    @operation("read_membership", {200: Member})
    def get(self, request: Request) -> Response:
        """The member whom this key acts as."""
        with self.actor.tenant():
            return Response(self.shown(people.member_for(self.actor, self.actor.member_id)))

    @operation("leave_agency", {204: None})
    def delete(self, request: Request) -> Response:
        """That member leaves the agency, which ends this key. A key that has scopes needs `manage`."""
        with self.actor.tenant():
            people.leave(self.actor)
        return Response(status=204)
