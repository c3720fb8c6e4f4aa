from django.urls import path

from accounts.people import api, views

urlpatterns = [
    path("settings/members/", views.members, name="members"),
    path("settings/members/leave/", views.leave, name="leave-agency"),
    path("settings/members/<int:member_id>/", views.member, name="member"),
    path("settings/members/<int:member_id>/remove/", views.remove, name="remove-member"),
]
api_patterns = [
    path("members/", api.Members.as_view()),
    path("members/<int:member_id>/", api.OneMember.as_view()),
    path("membership/", api.Membership.as_view()),
]
