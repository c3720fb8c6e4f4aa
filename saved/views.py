from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.downloads import attachment
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from saved.actions import load_run, save_run
from saved.examples import open_example
from saved.file import LARGEST_BYTES, SUFFIX


class LoadForm(forms.Form):
    file = forms.FileField(label="The saved run", widget=forms.FileInput({"accept": f".{SUFFIX}"}))


@page("GET")
def save(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return attachment(save_run(actor, run_id))


@page(*READ, *WRITE, needs="write")
def load(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LoadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("run", load_run(actor, form.cleaned_data["file"].read(LARGEST_BYTES + 1)).id)
    return form_page(request, "saved/load.html", form)


@page(*WRITE)
def example(request: HttpRequest, actor: Actor, format_name: str) -> HttpResponse:
    return redirect("replay" if "replay" in request.POST else "document", open_example(actor, format_name).id)
