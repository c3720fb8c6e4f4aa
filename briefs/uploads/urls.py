from django.urls import path

from briefs.uploads import api, views

FILES = "briefs/<uuid:brief_id>/files/"

urlpatterns = [path(f"{FILES}<uuid:upload_id>/", views.download, name="brief-file")]
api_patterns = [
    path(FILES, api.Files.as_view()),
    path(f"{FILES}<uuid:upload_id>/", api.OneFile.as_view()),
]
