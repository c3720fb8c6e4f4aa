from django.urls import path

from briefs.api import endpoints
from briefs.views import checking, new_run, pages, starting

urlpatterns = [
    path("new/", new_run.new_run, name="new-run"),
    path("new/estimate/", starting.estimate, name="estimate"),
    path("briefs/", pages.briefs, name="briefs"),
    path("briefs/<uuid:brief_id>/", pages.brief, name="brief"),
    path("briefs/<uuid:brief_id>/edit/", pages.revise, name="revise-brief"),
    path("briefs/<uuid:brief_id>/versions/<int:number>/", pages.version, name="brief-version"),
    path("briefs/<uuid:brief_id>/check/", checking.check, name="check-brief"),
    path("briefs/<uuid:brief_id>/extract/", checking.extract, name="extract-brief"),
    path("runs/<uuid:run_id>/again/", pages.run_again, name="run-again"),
]

api_patterns = [
    path("briefs/", endpoints.Briefs.as_view()),
    path("briefs/<uuid:brief_id>/", endpoints.OneBrief.as_view()),
    path("briefs/<uuid:brief_id>/versions/", endpoints.Versions.as_view()),
    path("briefs/<uuid:brief_id>/versions/<int:number>/", endpoints.OneVersion.as_view()),
    path("briefs/<uuid:brief_id>/versions/<int:number>/diff/", endpoints.Differences.as_view()),
    path("briefs/<uuid:brief_id>/extraction/", endpoints.Extraction.as_view()),
    path("briefs/<uuid:brief_id>/confirm/", endpoints.Confirm.as_view()),
    path("runs/<uuid:run_id>/again/", endpoints.Rerun.as_view()),
]
