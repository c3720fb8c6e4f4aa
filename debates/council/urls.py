from django.urls import path

from debates.council import api, views

urlpatterns = [path("runs/<uuid:run_id>/check-in/", views.check_ins, name="check-in")]
api_patterns = [path("runs/<uuid:run_id>/check-ins/", api.CheckIns.as_view())]
