from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from webhooks import actions, models


class Webhook(Shape):
    id = serializers.UUIDField()
    url = serializers.CharField()
    events = serializers.ListField(child=serializers.CharField())
    created_at = serializers.DateTimeField()


class AddedWebhook(Webhook):
    secret = serializers.CharField(help_text="For checking signatures. It is never shown again.")


class NewWebhook(Body):
    url = Text()
    events = serializers.ListField(
        child=Text(),
        required=False,
        help_text="Types of event, or their first words. By default, `run.status`.",
    )


class DeliveryAttempt(Shape):
    time = serializers.CharField()
    outcome = serializers.CharField()


class WebhookDelivery(Shape):
    id = serializers.UUIDField(help_text="Sent as `webhook-id`.")
    event = serializers.CharField()
    payload = serializers.CharField()
    state = serializers.ChoiceField(models.Delivery.Status.values, source="status")
    attempts = DeliveryAttempt(many=True)
    due_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class Webhooks(Endpoint):
    @operation("list_webhooks", {200: page_of(Webhook)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """Newest first."""
        with self.actor.tenant():
            return self.page(actions.webhooks_for(self.actor), Webhook().to_representation)

    @operation("add_webhook", {201: AddedWebhook}, body=NewWebhook)
    def post(self, request: Request) -> Response:
        """Its address must be public, and use https."""
        self.actor.require("manage")
        with self.actor.tenant():
            webhook, secret = actions.add_webhook(self.actor, **read(NewWebhook(data=request.data)))
        return Response({**Webhook(webhook).data, "secret": secret}, 201)


class OneWebhook(Endpoint):
    @operation("remove_webhook", {204: None})
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        """Its log goes with it, and nothing more is sent."""
        with self.actor.tenant():
            actions.remove_webhook(self.actor, webhook_id)
        return Response(status=204)


class Deliveries(Endpoint):
    @operation("list_deliveries", {200: page_of(WebhookDelivery)}, parameters=PAGING)
    def get(self, request: Request, webhook_id: UUID) -> Response:
        """The webhook's log, newest first."""
        with self.actor.tenant():
            return self.page(
                actions.deliveries_for(self.actor, webhook_id), WebhookDelivery().to_representation
            )

    @operation("ping_webhook", {201: WebhookDelivery})
    def post(self, request: Request, webhook_id: UUID) -> Response:
        """Sends it a `ping`."""
        with self.actor.tenant():
            return Response(WebhookDelivery(actions.ping_webhook(self.actor, webhook_id)).data, 201)


class Redelivery(Endpoint):
    @operation("redeliver", {200: WebhookDelivery})
    def post(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> Response:
        """Tries it again now, under the same id."""
        with self.actor.tenant():
            return Response(WebhookDelivery(actions.redeliver(self.actor, webhook_id, delivery_id)).data)
