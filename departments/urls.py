from django.urls import path

from departments.api import endpoints
from departments.views import artifacts, claims, starting

urlpatterns = [
    path("runs/<uuid:run_id>/campaign/", starting.campaign, name="campaign"),
    path("runs/<uuid:run_id>/artifacts/<str:agent>/", artifacts.artifact, name="artifact"),
    path("runs/<uuid:run_id>/claims/", claims.claims, name="claims"),
    path("runs/<uuid:run_id>/claims/<str:ref>/clearance/", claims.clear, name="clear-claim"),
    path("runs/<uuid:run_id>/claims/<str:ref>/withdrawal/", claims.withdraw, name="withdraw-clearance"),
    path("runs/<uuid:run_id>/points/<str:ref>/decision/", claims.decide, name="decide-point"),
    path("runs/<uuid:run_id>/rerun/", claims.rerun, name="rerun"),
]
api_patterns = [
    path("runs/<uuid:run_id>/campaign/", endpoints.Campaigns.as_view()),
    path("runs/<uuid:run_id>/artifacts/<str:agent>/", endpoints.Artifacts.as_view()),
    path("runs/<uuid:run_id>/claims/<str:claim>/clearance/", endpoints.Clearances.as_view()),
    path("runs/<uuid:run_id>/points/<str:point>/decision/", endpoints.Decisions.as_view()),
    path("runs/<uuid:run_id>/rerun/", endpoints.Reruns.as_view()),
]
