"""Pages that hand out lasting access, or all of an agency's data, need more than an old session."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.security.sessions import is_freshly_proved

SIGN_IN_AGAIN = {
    "heading": "Sign in again first",
    "reason": "This needs a recent sign-in, and you have no password to give. Sign out, then in again.",
}


def confirmed(view: Callable[..., Any], back_to: str = "") -> Callable[..., Any]:
    """allauth's own decorator would keep the form in the session meanwhile, a new password included."""

    @wraps(view)
    def enter(request: HttpRequest, *actor: Any, **arguments: Any) -> Any:
        if request.user.is_authenticated and not is_freshly_proved(request):
            if ways := get_adapter().get_reauthentication_methods(request.user):
                return redirect_to_login(
                    reverse(back_to) if back_to else request.get_full_path(), ways[0]["url"]
                )
            if settings.PRODUCTION:  # elsewhere a link from the terminal is the usual way in
                return TemplateResponse(request, "account/notice.html", SIGN_IN_AGAIN, status=403)
        return view(request, *actor, **arguments)

    return enter
