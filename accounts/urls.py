from django.urls import path

from accounts.api import clients
from accounts.views import sessions

urlpatterns = [
    path("sign-in/", sessions.by_password, name="sign-in"),
    path("sign-in/", sessions.by_password, name="account_login"),  # as allauth knows it
    path("sign-in/<str:token>/", sessions.follow_link, name="sign-in-link"),
    path("sign-out/", sessions.sign_out, name="sign-out"),
    path("agency/", sessions.switch_agency, name="switch-agency"),
]

api_patterns = [
    path("clients/", clients.Clients.as_view()),
    path("clients/<uuid:client_id>/", clients.OneClient.as_view()),
]
