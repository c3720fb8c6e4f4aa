from django.urls import path

from briefs import views

urlpatterns = [path("", views.home, name="home")]
