from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.models import Client, Member, User
from accounts.views.confirming import confirmed
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from briefs.models import Brief
from operations.downloads import takeout_download
from operations.erasure import erase_agency
from operations.forms import ErasureForm
from runs.models import Run


@page(*READ, *WRITE, needs="manage")
@confirmed
def data(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ErasureForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            erase_agency(actor, form.cleaned_data["name"])
            if not User.objects.filter(pk=actor.user_id).exists():
                logout(request)
            messages.success(request, "The agency and all its data are deleted.")
            return redirect("/" if request.user.is_authenticated else "sign-in")
    held = {
        "runs": Run.objects.listed().count(),
        "briefs": Brief.objects.count(),
        "clients": Client.objects.count(),
        "people": Member.objects.count(),
    }
    return form_page(request, "operations/data.html", form, **held)


@page(*WRITE, needs="manage")
@partial(confirmed, back_to="agency-data")
def takeout(request: HttpRequest, actor: Actor) -> Any:
    return takeout_download(actor)
