from typing import get_args
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import Door
from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.integrations.history import Search, export_history, history_for
from accounts.keys import SCOPES, issue_key, key_for, keys_for, revoke_key
from accounts.models import MOST_KEY_DAYS, USUAL_KEY_DAYS
from accounts.spreadsheets import csv_download
from accounts.tokens import digest_of


class ApiKey(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    ends_with = serializers.CharField()
    scopes = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="Null: all that its person may do."
    )
    person = serializers.CharField(source="member.user.email", help_text="As whom it acts.")
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True, help_text="To the minute.")
    expires_at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)


class IssuedApiKey(ApiKey):
    key = serializers.CharField(help_text="It is never shown again.")


class NewApiKey(Body):
    name = Text()
    scopes = serializers.ListField(
        child=serializers.ChoiceField(SCOPES),
        required=False,
        help_text="`read` is always added. Left out, they are those of the key that makes this call.",
    )
    days = serializers.IntegerField(
        min_value=1,
        max_value=MOST_KEY_DAYS,
        default=USUAL_KEY_DAYS,
        help_text="How long it lasts. It never outlasts the key that makes this call.",
    )


class ApiKeys(Endpoint):
    @operation("list_api_keys", {200: page_of(ApiKey)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's keys, newest first, and the revoked ones too."""
        with self.actor.tenant():
            return self.page(keys_for(self.actor), ApiKey().to_representation)

    @operation("issue_api_key", {201: IssuedApiKey}, body=NewApiKey)
    def post(self, request: Request) -> Response:
        """A key that acts as the same person as the caller's, and may do no more."""
        self.actor.require("manage")
        body = read(NewApiKey(data=request.data))
        with self.actor.tenant():
            secret = issue_key(self.actor, **body)
            issued = ApiKey(keys_for(self.actor).get(digest=digest_of(secret))).data
        return Response({**issued, "key": secret}, 201)


class OneApiKey(Endpoint):
    @operation("read_api_key", {200: ApiKey})
    def get(self, request: Request, key_id: UUID) -> Response:
        """All but the key itself, which is not kept."""
        with self.actor.tenant():
            return Response(ApiKey(key_for(self.actor, key_id)).data)

    @operation("revoke_api_key", {204: None})
    def delete(self, request: Request, key_id: UUID) -> Response:
        """The key stops working at once, and its streams end. It stays in the list."""
        with self.actor.tenant():
            revoke_key(self.actor, key_id)
        return Response(status=204)


class AuditEntry(Shape):
    id = serializers.IntegerField()
    time = serializers.DateTimeField()
    person = serializers.CharField(source="user.email")
    door = serializers.CharField()
    key_id = serializers.UUIDField(allow_null=True, help_text="The API key that was used.")
    key_name = serializers.CharField()
    action = serializers.CharField()
    subject_kind = serializers.CharField()
    subject = serializers.CharField(help_text="Its id.")
    subject_name = serializers.CharField(help_text="As it was at the time. Empty if it has none.")
    details = serializers.DictField()


class AuditQuery(Shape):
    person = serializers.CharField(required=False, help_text="An email address.")
    action = serializers.CharField(required=False, help_text="`run.started`, or `run` for all of its kind.")
    door = serializers.ChoiceField(get_args(Door), required=False)
    key = serializers.UUIDField(required=False, help_text="An API key's id.")
    subject = serializers.CharField(required=False, help_text="The id of what was acted on.")
    since = serializers.DateField(required=False, help_text="This day or later, in UTC.")
    until = serializers.DateField(required=False, help_text="This day or earlier, in UTC.")


def _search_in(request: Request) -> Search:
    return Search(**read(AuditQuery(data=request.query_params)))


class AuditHistory(Endpoint):
    @operation("list_audit_entries", {200: page_of(AuditEntry)}, parameters=[AuditQuery, *PAGING])
    def get(self, request: Request) -> Response:
        """Who did what, newest first."""
        with self.actor.tenant():
            return self.page(history_for(self.actor, _search_in(request)), AuditEntry().to_representation)


class AuditExport(Endpoint):
    @operation("export_audit_history", {(200, "text/csv"): OpenApiTypes.STR}, parameters=[AuditQuery])
    def get(self, request: Request) -> HttpResponse:
        """Every entry that matches, as CSV. The export is itself recorded."""
        with self.actor.tenant():
            return csv_download("audit-history.csv", export_history(self.actor, _search_in(request)))
