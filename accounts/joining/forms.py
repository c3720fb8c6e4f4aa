from typing import Any

from allauth.account.forms import ResetPasswordKeyForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from accounts.forms import text_field
from accounts.joining.addresses import prove_address
from accounts.models import Client, Role, User
from accounts.people.members import LIMITABLE_ROLES


class AddressForm(forms.Form):
    email = forms.EmailField(label="Email", widget=forms.EmailInput({"autocomplete": "email"}))


class AgencyForm(forms.Form):
    agency = text_field("Your agency's name")


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Choose a password",
        help_text="Twelve characters or more. A few unrelated words make a good one.",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean(self) -> None:
        email = self.cleaned_data.get("email") or self.initial.get("email") or ""
        if password := self.cleaned_data.get("password"):
            try:
                validate_password(password, User(email=email))
            except ValidationError as faults:
                self.add_error("password", faults)


class FounderForm(PasswordForm, AgencyForm):
    pass


class UnprovedFounderForm(FounderForm, AddressForm):
    pass


class ResetForm(ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        prove_address(self.user)
        super().save()


class InvitationForm(forms.Form):
    email = forms.EmailField(label="Their email", widget=forms.EmailInput({"autocomplete": "off"}))
    role = forms.ChoiceField(initial=Role.MEMBER, widget=forms.RadioSelect)
    client = forms.ModelChoiceField(Client.objects.none(), required=False, widget=forms.RadioSelect)
    only_clients = forms.ModelMultipleChoiceField(
        Client.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, clients: Any, *, by_owner: bool) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        fields["role"].choices = [choice for choice in Role.choices if by_owner or choice[0] != Role.OWNER]
        fields["client"].queryset = fields["only_clients"].queryset = clients

    def terms(self) -> dict[str, Any]:
        """Without whatever was ticked under a role that is no longer chosen, and so is hidden."""
        role, client, only = (self.cleaned_data[name] for name in ("role", "client", "only_clients"))
        may_be_limited = role in LIMITABLE_ROLES
        return {
            "email": self.cleaned_data["email"],
            "role": role,
            "client_id": client.id if client and role == Role.CLIENT else None,
            "only_clients": [each.id for each in only] if only and may_be_limited else None,
        }
