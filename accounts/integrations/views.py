from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.views.decorators.http import require_safe

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.integrations.forms import KeyForm, SearchForm, door_in_words
from accounts.integrations.history import details_in_words, export_history, history_for, in_words
from accounts.keys import issue_key, keys_for, revoke_key
from accounts.models import AuditEntry
from accounts.spreadsheets import csv_download
from accounts.views.confirming import confirmed
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on

ENTRIES_ON_A_PAGE = 50


@page(*READ, *WRITE)
@confirmed
def keys(request: HttpRequest, actor: Actor) -> HttpResponse:
    listed, form, secret = keys_for(actor), KeyForm(posted(request)), ""
    if form.is_valid():
        with refusals_shown_on(form):
            # No redirect: a key that waited for the next page would have to be stored.
            secret, form = issue_key(actor, **form.cleaned_data), KeyForm()
    in_force_first = sorted(listed, key=lambda key: key.revoked_at is not None or key.has_expired)
    return form_page(request, "integrations/keys.html", form, keys=in_force_first, secret=secret)


@page(*WRITE)
def revoke(request: HttpRequest, actor: Actor, key_id: UUID) -> HttpResponse:
    messages.success(request, f"The key “{revoke_key(actor, key_id).name}” is revoked.")
    return redirect("api-keys")


@page(*READ)
def audit(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SearchForm(request.GET)
    form.offer_what_is_in(history_for(actor))
    entries = history_for(actor, form.search) if form.is_valid() else AuditEntry.objects.none()
    if before := form.cleaned_data.get("before"):
        entries = entries.filter(id__lt=before)
    found = list(entries[: ENTRIES_ON_A_PAGE + 1])
    shown = found[:ENTRIES_ON_A_PAGE]
    older = shown[-1].pk if len(found) > len(shown) else None
    return form_page(request, "integrations/audit.html", form, rows=list(map(_row, shown)), older=older)


def _row(entry: AuditEntry) -> dict[str, Any]:
    address = f"/{entry.subject_kind}s/{entry.subject}/"
    return {
        "entry": entry,
        "action": in_words(entry.action),
        "door": door_in_words(entry.door),
        "details": details_in_words(entry),
        "address": address if is_valid_path(address) else "",
    }


@page(*READ)
def audit_export(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SearchForm(request.GET)
    if not form.is_valid():
        raise Refused(f"These filters cannot be read: {', '.join(form.errors)}.")
    return csv_download("audit-history.csv", export_history(actor, form.search))


@require_safe
def api_reference(request: HttpRequest) -> HttpResponse:
    """Public, as the schema is."""
    return render(request, "integrations/reference.html")
