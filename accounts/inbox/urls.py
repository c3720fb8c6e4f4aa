from django.urls import path

from accounts.inbox import api, views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/read/", views.read_all, name="inbox-read"),
    path("inbox/<int:message_id>/read/", views.follow, name="inbox-follow"),
]
api_patterns = [
    path("inbox/", api.Inbox.as_view()),
    path("inbox/read/", api.ReadAll.as_view()),
    path("inbox/<int:message_id>/read/", api.ReadOne.as_view()),
]
