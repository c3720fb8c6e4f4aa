"""What a share link opens. It has no session and no way into the app."""

from http import HTTPStatus

from csp.decorators import csp_exempt
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET

from exports.html.standalone import framed, page_of
from exports.look import Look, look_of
from portal.links import link_at, open_link

PLAIN = Look("Obelus", "#1f1d19", "#9a3324")  # an unknown link must not tell whether its agency exists
CLOSED = {
    "expired": ("This link has expired", "Links to a document last for a set time, and this one’s is over."),
    "revoked": ("This link has been closed", "The agency has switched it off."),
    "unpublished": ("This document is no longer shared", "It has been withdrawn, or is being updated."),
    "unknown": (
        "This link leads nowhere",
        "Part of the address may be missing. Check that you have all of it.",
    ),
}
HEADERS = {
    # The rest of the policy is in the page's head, where it names the page's own styles.
    "Content-Security-Policy": (
        "script-src 'none'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}


@require_GET
@csp_exempt()  # type: ignore[arg-type]  # its stub allows a view no arguments
def document(request: HttpRequest, token: str) -> HttpResponse:
    link = link_at(token)
    look = look_of(link.organisation_id) if link else PLAIN
    if link and (snapshot := open_link(link)):
        note = f"Version {link.publication.number} · Shared with you until {date(link.expires_at, 'j F Y')}"
        return HttpResponse(page_of(snapshot.edition, look, note), headers=HEADERS)
    heading, reason = CLOSED[link.state if link else "unknown"]
    context = framed(look, look.agency + reason) | {"heading": heading, "reason": reason, "link": link}
    page = render_to_string("portal/closed.html", context)
    return HttpResponse(page, status=HTTPStatus.GONE if link else HTTPStatus.NOT_FOUND, headers=HEADERS)
