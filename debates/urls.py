from django.urls import path

from debates import api, views

urlpatterns = [
    path("runs/<uuid:run_id>/remarks/", views.remarks, name="remarks"),
    path("runs/<uuid:run_id>/follow-ups/", views.follow_ups, name="follow-ups"),
]
api_patterns = [
    path("runs/<uuid:run_id>/remarks/", api.Remarks.as_view()),
    path("runs/<uuid:run_id>/follow-ups/", api.FollowUps.as_view()),
]
