"""Share links, over the API."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DateTimeField, IntegerField, UUIDField

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation, page_of
from accounts.joining.views.frame import site_of
from portal import links
from runs.actions import run_for


class ShareLink(Shape):
    id = UUIDField()
    publication = UUIDField(source="publication_id")
    name = CharField(allow_blank=True)
    state = CharField(help_text="`active`, `expired`, `revoked` or `unpublished`.")
    author = CharField(source="author.email")
    created_at = DateTimeField()
    expires_at = DateTimeField()
    opens = IntegerField(help_text="Visits. Reloading within ten minutes is not another.")
    opened_at = DateTimeField(allow_null=True)


class IssuedShareLink(ShareLink):
    url = CharField(help_text="Given only this once.")


class NewShareLink(Body):
    name = Text(required=False, help_text="Who it is for.")
    days = IntegerField(
        required=False, help_text=f"From 1 to {links.MOST_DAYS}; otherwise {links.USUAL_DAYS}."
    )


class Links(Endpoint):
    @operation("list_share_links", {200: page_of(ShareLink)})
    def get(self, request: Request, run_id: UUID) -> Response:
        """Newest first, without their addresses."""
        with self.actor.tenant():
            return self.page(links.links_on(self.actor, run_id), lambda row: ShareLink(row).data)

    @operation("create_share_link", {201: IssuedShareLink}, body=NewShareLink)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Lets whoever holds it read the published version, with no account."""
        with self.actor.tenant():
            run_for(self.actor, run_id, to="review")
            terms = read(NewShareLink(data=request.data))
            link, address = links.share(self.actor, run_id, site_of(request), **terms)
            return Response({**ShareLink(link).data, "url": address}, 201)


class OneLink(Endpoint):
    @operation("revoke_share_link", {204: None})
    def delete(self, request: Request, run_id: UUID, link_id: UUID) -> Response:
        """It stops working at once."""
        with self.actor.tenant():
            links.revoke(self.actor, run_id, link_id)
            return Response(status=204)
