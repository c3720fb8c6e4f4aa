"""What every page shares: who is asking, their tenant, and how a refusal is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_http_methods

from accounts.actors import Actor, Permission, memberships_of
from accounts.errors import Forbidden, NotFound, Refused
from accounts.links import AGENCY_IN_LINK
from accounts.models import Member, User

View = Callable[..., HttpResponse]
Later = Callable[[], HttpResponse]
PageView = Callable[..., HttpResponse | Later]

AGENCY_IN_SESSION = "agency"
PORTAL = "/portal/"
READ, WRITE = ("GET", "HEAD"), ("POST",)
REFUSALS: dict[type[Refused], tuple[HTTPStatus, str]] = {
    NotFound: (HTTPStatus.NOT_FOUND, "Nothing here"),
    Forbidden: (HTTPStatus.FORBIDDEN, "Not open to you"),
    Refused: (HTTPStatus.BAD_REQUEST, "That cannot be done"),
}


def page(*methods: str, needs: Permission | None = "read") -> Callable[[PageView], View]:
    """The view is given the actor. It runs, and its template is rendered, inside their tenant.

    A page that needs None is open to all who belong to the agency, its clients' users too. A view with
    slow work returns it as a function, which is called once the transaction has ended.
    """

    def decorate(view: PageView) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def enter(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not isinstance(request.user, User):
                return _to_sign_in(request)
            if lacks_second_factor(request.user):
                messages.info(request, "Everyone here needs two-factor sign-in. Turn it on first.")
                return redirect("own-account")
            if AGENCY_IN_LINK in request.GET and request.method in READ:
                return _in_the_links_agency(request)
            frame: dict[str, Any] = {"memberships": memberships_of(request.user)}
            try:
                member = acting_member(frame["memberships"], request.session)
                actor = Actor.of(member, "portal" if member.client_id else "web")
                frame |= {"member": member, "may": actor.permissions}
                if actor.door == "portal" and request.path == "/" and request.method in READ:
                    return redirect(PORTAL)
                if needs:
                    actor.require(needs)
                with actor.tenant():
                    answer = view(request, actor, **arguments)
                    if not callable(answer):
                        return _framed(answer, frame)
                return _framed(answer(), frame)
            except Refused as refusal:
                return _framed(_refusal_page(request, refusal, arguments.get("run_id")), frame)

        return enter

    return decorate


def lacks_second_factor(user: User) -> bool:
    """Turning it on ends the other sessions, so every session of someone who has one has given it."""
    return bool(settings.OBELUS_REQUIRE_TWO_FACTOR and not is_mfa_enabled(user))


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    """A link is followed afterwards. A form cannot be, and from "/" people are led to where they belong."""
    if request.method in READ and request.path != "/":
        return redirect_to_login(request.get_full_path())
    return redirect("sign-in")


def _in_the_links_agency(request: HttpRequest) -> HttpResponse:
    """Only a preference, like the menu of agencies: it is looked for among the user's own."""
    query = request.GET.copy()
    request.session[AGENCY_IN_SESSION] = query.pop(AGENCY_IN_LINK)[-1]
    return HttpResponseRedirect(f"{request.path}?{query.urlencode()}".removesuffix("?"))


def acting_member(memberships: list[Member], session: SessionBase) -> Member:
    if not memberships:
        raise Forbidden("You belong to no agency. Ask an owner to add you.")
    chosen = session.get(AGENCY_IN_SESSION)
    return next((member for member in memberships if str(member.organisation_id) == chosen), memberships[0])


def _refusal_page(request: HttpRequest, refusal: Refused, run_id: UUID | None) -> TemplateResponse:
    status, heading = next(shown for kind, shown in REFUSALS.items() if isinstance(refusal, kind))
    context = {
        "heading": heading,
        "reason": refusal,
        "run_id": None if isinstance(refusal, NotFound) else run_id,
    }
    return TemplateResponse(request, "refused.html", context, status=status)


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    """Undoes the work and keeps what was typed. Being an outsider is nothing that a form can mend."""
    try:
        with transaction.atomic():
            yield
    except (NotFound, Forbidden):
        raise
    except Refused as refusal:
        form.add_error(None, str(refusal))


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> TemplateResponse:
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return TemplateResponse(request, template, {"form": form, **context}, status=status)


def posted(request: HttpRequest) -> Any:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def _framed(response: HttpResponse, frame: dict[str, Any]) -> HttpResponse:
    if isinstance(response, TemplateResponse):
        response.context_data = frame | (response.context_data or {})
        response.render()
    return response
