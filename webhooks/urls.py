from django.urls import path

from webhooks import api, views

ONE = "webhooks/<uuid:webhook_id>/"
AGAIN = f"{ONE}deliveries/<uuid:delivery_id>/again/"

urlpatterns = [
    path("settings/webhooks/", views.webhooks, name="webhooks"),
    path(f"settings/{ONE}", views.log, name="webhook"),
    path(f"settings/{ONE}remove/", views.remove, name="remove-webhook"),
    path(f"settings/{AGAIN}", views.redeliver, name="redeliver"),
]
api_patterns = [
    path("webhooks/", api.Webhooks.as_view()),
    path(ONE, api.OneWebhook.as_view()),
    path(f"{ONE}deliveries/", api.Deliveries.as_view()),
    path(AGAIN, api.Redelivery.as_view()),
]
