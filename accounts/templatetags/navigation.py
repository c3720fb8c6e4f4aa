"""The app's main pages and its settings, each shown to those who may open it."""

from typing import NamedTuple

from django import template
from django.template import RequestContext

register = template.Library()

# Label, address, the permission that it needs, and where else counts as being there.
MAIN = (
    ("Dashboard", "/", "read", ()),
    ("Runs", "/runs/", "read", ()),
    ("Briefs", "/briefs/", "read", ()),
    ("Review", "/review/", "review", ()),
    ("Clients", "/clients/", "read", ()),
    ("Rosters", "/rosters/", "read", ("/seats/",)),
)
SETTINGS = (
    ("Members", "/settings/members/", "read", ("/settings/invitations/",)),
    ("Brand", "/settings/brand/", "manage", ()),
    ("Models and limits", "/settings/models/", "manage", ()),
    ("Usage", "/settings/usage/", "read", ()),
    ("API keys", "/settings/keys/", "manage", ()),
    ("Webhooks", "/settings/webhooks/", "manage", ()),
    ("Audit history", "/settings/audit/", "manage", ()),
    ("Data", "/settings/data/", "manage", ()),
)


class Link(NamedTuple):
    label: str
    address: str
    is_current: bool


@register.simple_tag(takes_context=True)
def main_links(context: RequestContext) -> list[Link]:
    return _links(context, MAIN)


@register.simple_tag(takes_context=True)
def settings_links(context: RequestContext) -> list[Link]:
    return _links(context, SETTINGS)


def _links(context: RequestContext, pages: tuple[tuple[str, str, str, tuple[str, ...]], ...]) -> list[Link]:
    path = context.request.path
    return [
        Link(label, address, path == address or path.startswith(also if address == "/" else (address, *also)))
        for label, address, permission, also in pages
        if permission in context["may"]
    ]
