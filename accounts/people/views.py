from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.actors import Actor
from accounts.agencies import clients_for
from accounts.joining.views.frame import landing
from accounts.models import Client, Role
from accounts.people import members as people
from accounts.people.table import permission_rows
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on


class TermsForm(forms.Form):
    role = forms.ChoiceField(widget=forms.RadioSelect)
    only_clients = forms.ModelMultipleChoiceField(
        Client.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        fields: dict[str, Any] = self.fields
        offered = (role for role in people.STAFF_ROLES if role != Role.OWNER or actor.role == Role.OWNER)
        fields["role"].choices = [(role.value, role.label) for role in offered]
        fields["only_clients"].queryset = clients_for(actor)

    def terms(self) -> dict[str, Any]:
        role, ticked = self.cleaned_data["role"], self.cleaned_data["only_clients"]
        if ticked and role in people.LIMITABLE_ROLES:  # for other roles the boxes are hidden, but still sent
            return {"role": role, "only_clients": [client.id for client in ticked]}
        return {"role": role, "all_clients": True}


@page(*READ)
def members(request: HttpRequest, actor: Actor) -> HttpResponse:
    everyone = people.members_for(actor).order_by("client__name", "user__email")
    names = dict(clients_for(actor).values_list("id", "name"))
    staff = sorted((each for each in everyone if not each.client_id), key=lambda m: Role.values.index(m.role))
    context = {
        "staff": [(m, sorted(names[pk] for pk in m.only_clients or () if pk in names)) for m in staff],
        "client_users": [each for each in everyone if each.client_id],
        "is_last_owner": [each.pk for each in staff if each.role == Role.OWNER] == [actor.member_id],
        "roles": Role.labels,
        "permissions": permission_rows(),
    }
    return TemplateResponse(request, "people/members.html", context)


@page(*READ, *WRITE)
def member(request: HttpRequest, actor: Actor, member_id: int) -> HttpResponse:
    person = people.member_to_manage(actor, member_id)
    form = TermsForm(actor, posted(request), initial=vars(person))
    if form.is_valid():
        with refusals_shown_on(form):
            people.change_member(actor, member_id, **form.terms())
            messages.success(request, f"Saved. It holds for {person.name} at once.")
            return redirect("members")
    return form_page(request, "people/member.html", form, person=person)


@page(*WRITE)
def remove(request: HttpRequest, actor: Actor, member_id: int) -> HttpResponse:
    messages.success(request, f"Removed {people.remove_member(actor, member_id).name}.")
    return redirect(landing(request) if member_id == actor.member_id else "members")


@page(*WRITE)
def leave(request: HttpRequest, actor: Actor) -> HttpResponse:
    people.leave(actor)
    messages.success(request, "You have left the agency.")
    return redirect(landing(request))
