from django.urls import path

from reviews.api import deliverables
from reviews.api import queue as queue_api
from reviews.views import correcting, queue, revisions

urlpatterns = [
    path("review/", queue.queue, name="review-queue"),
    path("review/<int:item_id>/", queue.item, name="review-item"),
    path("review/<int:item_id>/decision/", queue.decide, name="review-decide"),
    path("review/<int:item_id>/sign-off/", queue.sign_off, name="review-sign-off"),
    path("review/<int:item_id>/rework/", queue.rework, name="review-rework"),
    path("runs/<uuid:run_id>/passages/", correcting.passages, name="passages"),
    path("runs/<uuid:run_id>/passages/<slug:key>/", correcting.passage, name="passage"),
    path("runs/<uuid:run_id>/revisions/", revisions.revisions, name="revisions"),
    path("runs/<uuid:run_id>/revisions/<int:number>/", revisions.revision, name="revision"),
    path("runs/<uuid:run_id>/approval/", revisions.approve, name="approve"),
]
api_patterns = [
    path("reviews/", queue_api.Queue.as_view()),
    path("reviews/<int:item_id>/", queue_api.OneItem.as_view()),
    path("reviews/<int:item_id>/decision/", queue_api.Judgements.as_view()),
    path("reviews/<int:item_id>/sign-off/", queue_api.SignOffs.as_view()),
    path("reviews/<int:item_id>/rework/", queue_api.Reworks.as_view()),
    path("runs/<uuid:run_id>/passages/", deliverables.Passages.as_view()),
    path("runs/<uuid:run_id>/passages/<slug:key>/", deliverables.Corrections.as_view()),
    path("runs/<uuid:run_id>/revisions/", deliverables.Revisions.as_view()),
    path("runs/<uuid:run_id>/revisions/<int:number>/", deliverables.OneRevision.as_view()),
    path("runs/<uuid:run_id>/approval/", deliverables.Approvals.as_view()),
]
