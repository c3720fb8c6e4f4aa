"""Of allauth's pages, only those that are wanted: nobody changes their address or connects an identity."""

from typing import Any

from allauth.account import views as account
from allauth.mfa.base import views as factors
from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp import views as totp
from allauth.usersessions.views import list_usersessions
from django.urls import URLPattern, URLResolver, path, re_path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from accounts.joining import api
from accounts.joining.views import entering, inviting, openid, operator
from accounts.joining.views.frame import framed
from accounts.views.confirming import confirmed

PAGES: tuple[tuple[str, Any, str], ...] = (
    ("", entering.own_account, "own-account"),
    ("agencies/", entering.choose_agency, "choose-agency"),
    ("invitation/<slug:token>/", entering.invitation, "invitation"),
    ("signup/", entering.sign_up, "account_signup"),
    ("signup/<str:token>/", entering.sign_up, "sign-up-link"),
    ("inactive/", account.account_inactive, "account_inactive"),
    ("confirm/", account.reauthenticate, "account_reauthenticate"),
    ("password/change/", account.password_change, "account_change_password"),
    ("password/set/", confirmed(account.password_set), "account_set_password"),
    ("password/reset/", account.password_reset, "account_reset_password"),
    ("password/reset/sent/", account.password_reset_done, "account_reset_password_done"),
    ("password/reset/done/", RedirectView.as_view(url="/sign-in/"), "account_reset_password_from_key_done"),
    ("sessions/", confirmed(list_usersessions), "usersessions_list"),
    ("2fa/", RedirectView.as_view(pattern_name="own-account"), "mfa_index"),
    ("2fa/code/", entering.second_factor, "mfa_authenticate"),
    ("2fa/confirm/", factors.reauthenticate, "mfa_reauthenticate"),
    ("2fa/on/", confirmed(totp.activate_totp), "mfa_activate_totp"),
    ("2fa/off/", totp.deactivate_totp, "mfa_deactivate_totp"),
    ("2fa/recovery/", codes.view_recovery_codes, "mfa_view_recovery_codes"),
    ("2fa/recovery/new/", codes.generate_recovery_codes, "mfa_generate_recovery_codes"),
    ("2fa/recovery/download/", codes.download_recovery_codes, "mfa_download_recovery_codes"),
    ("oidc/<slug:provider_id>/", require_safe(openid.start), "openid_connect_login"),
    ("oidc/<slug:provider_id>/callback/", require_safe(openid.finish), "openid_connect_callback"),
)

urlpatterns: list[URLPattern | URLResolver] = [
    *(path(f"accounts/{route}", framed(view), name=name) for route, view, name in PAGES),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        framed(account.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("settings/invitations/", inviting.invitations, name="invitations"),
    path(
        "settings/invitations/<uuid:invitation_id>/revoke/",
        inviting.revoke_invitation,
        name="revoke-invitation",
    ),
    path("operator/", operator.site.urls),
]
api_patterns: list[URLPattern] = [
    path("invitations/", api.Invitations.as_view()),
    path("invitations/<uuid:invitation_id>/", api.OneInvitation.as_view()),
]
