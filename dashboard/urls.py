from django.urls import path

from dashboard import api
from dashboard.consumers import DashboardConsumer
from dashboard.views import pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("runs/", pages.runs, name="runs"),
    path("search/", pages.search, name="search"),
]

api_patterns = [path("search/", api.Search.as_view())]

socket_patterns = [path("dashboard/", DashboardConsumer.as_asgi())]
