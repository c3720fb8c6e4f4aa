from django.urls import path

from debates.rosters import views
from debates.rosters.api import endpoints, formats

urlpatterns = [
    path("rosters/", views.rosters, name="rosters"),
    path("rosters/new/", views.roster, name="new-roster"),
    path("rosters/<int:roster_id>/", views.roster, name="roster"),
    path("rosters/<int:roster_id>/delete/", views.delete_roster, name="delete-roster"),
    path("seats/new/", views.seat, name="new-seat"),
    path("seats/<int:seat_id>/", views.seat, name="seat"),
    path("seats/<int:seat_id>/delete/", views.delete_seat, name="delete-seat"),
]
api_patterns = [
    path("formats/", formats.Formats.as_view()),
    path("seats/", endpoints.Seats.as_view()),
    path("seats/<int:seat_id>/", endpoints.OneSeat.as_view()),
    path("rosters/", endpoints.Rosters.as_view()),
    path("rosters/<int:roster_id>/", endpoints.OneRoster.as_view()),
]
