from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, UUIDField

from accounts.api.bodies import Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.inbox.messages import mark_all_read, messages_for, open_message


class Message(Shape):
    id = IntegerField()
    subject = CharField()
    path = CharField(help_text="The page on which it waits.")
    client = UUIDField(source="client_id", allow_null=True)
    created_at = DateTimeField()
    read_at = DateTimeField(allow_null=True)


class InboxFilter(Shape):
    unread = BooleanField(default=False)


class Inbox(Endpoint):
    @operation("list_messages", {200: page_of(Message)}, parameters=[InboxFilter, *PAGING])
    def get(self, request: Request) -> Response:
        """What the key's member has been told, newest first."""
        asked = read(InboxFilter(data=request.query_params))
        with self.actor.tenant():
            return self.page(messages_for(self.actor, **asked), Message().to_representation)


class ReadOne(Endpoint):
    @operation("read_message", {200: Message})
    def post(self, request: Request, message_id: int) -> Response:
        """Marks it as read."""
        with self.actor.tenant():
            return Response(Message(open_message(self.actor, message_id)).data)


class ReadAll(Endpoint):
    @operation("read_all_messages", {204: None})
    def post(self, request: Request) -> Response:
        """Marks every message as read."""
        with self.actor.tenant():
            mark_all_read(self.actor)
        return Response(status=204)
