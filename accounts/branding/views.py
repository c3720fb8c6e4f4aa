from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from accounts.agencies import client_for, rename_agency, rename_client
from accounts.branding.brands import brand_of, logo_of, remove_logo, set_colours, set_logo
from accounts.branding.files import KINDS, brand_files, remove_brand_file, set_brand_file
from accounts.branding.guidance import guidance_for, set_guidance
from accounts.branding.logos import LARGEST_BYTES, LARGEST_MEGABYTES
from accounts.forms import text_field
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on


class BrandForm(forms.Form):
    name = text_field("The agency's name")
    colour = forms.CharField(label="Main colour", widget=forms.ColorInput)
    accent = forms.CharField(label="Accent", widget=forms.ColorInput)
    logo = forms.FileField(
        required=False,
        help_text=f"PNG, JPEG or WebP, up to {LARGEST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for key, kind in KINDS.items():
            self.fields[key] = forms.FileField(
                label=kind.title,
                required=False,
                help_text=f"{kind.purpose} Up to {kind.largest_megabytes} MB.",
                widget=forms.FileInput({"accept": kind.endings}),
            )


class ClientForm(forms.Form):
    name = text_field("Name")
    notes = text_field(
        "Brand notes",
        "Plain-spoken and local. Speaks to commuters, never to tourists.",
        rows=8,
        required=False,
        help_text="Every panel reads them, so the models' vendors see them. The client's own users do not.",
    )
    banned_phrases = text_field(
        "Banned phrases",
        rows=5,
        required=False,
        help_text="One on each line. Code keeps them out of a campaign's public copy, in any inflection.",
    )


@page(*READ, *WRITE)
def client_details(request: HttpRequest, actor: Actor, client_id: UUID) -> HttpResponse:
    client, guidance = client_for(actor, client_id), guidance_for(actor, client_id)
    actor.require("write")
    saved = {
        "name": client.name,
        "notes": guidance.notes,
        "banned_phrases": "\n".join(guidance.banned_phrases),
    }
    form = ClientForm(posted(request), initial=saved)
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            rename_client(actor, client_id, typed["name"])
            set_guidance(actor, client_id, typed["notes"], typed["banned_phrases"].splitlines())
            return redirect("client", client_id)
    return form_page(request, "branding/client.html", form, client=client)


@page(*READ, *WRITE, needs="manage")
def brand(request: HttpRequest, actor: Actor) -> HttpResponse:
    saved = brand_of(actor.organisation_id)
    form = BrandForm(posted(request), request.FILES or None, initial=vars(saved))
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            rename_agency(actor, typed["name"])
            set_colours(actor, typed["colour"], typed["accent"])
            if typed["logo"]:
                set_logo(actor, typed["logo"].read(LARGEST_BYTES + 1))
            for key, kind in KINDS.items():
                if file := typed[key]:
                    set_brand_file(actor, key, file.name, file.read(kind.largest_bytes + 1))
            messages.success(request, "Saved. Your clients see it from their next page.")
            return redirect("brand")
    kept = {file.kind: file for file in brand_files(actor)}
    files = [(form[key], kept.get(key)) for key in KINDS]
    return form_page(request, "branding/brand.html", form, brand=saved, files=files)


@page(*WRITE)
def file_removal(request: HttpRequest, actor: Actor, kind: str) -> HttpResponse:
    remove_brand_file(actor, kind)
    return redirect("brand")


@page(*WRITE)
def logo_removal(request: HttpRequest, actor: Actor) -> HttpResponse:
    remove_logo(actor)
    return redirect("brand")


@page(*READ, needs=None)
def logo(request: HttpRequest, actor: Actor) -> HttpResponse:
    return HttpResponse(logo_of(actor.organisation_id), content_type="image/png")


@page(*READ, needs=None)
def stylesheet(request: HttpRequest, actor: Actor) -> HttpResponse:
    return HttpResponse(brand_of(actor.organisation_id).stylesheet, content_type="text/css")
