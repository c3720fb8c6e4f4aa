"""Every declared route, set beside the patterns that Django serves."""

from collections import defaultdict
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from accounts.api.endpoint import NoSuchAddress
from tests.api.fuzzing import rolled_back
from tests.walk.account_pages import ACCOUNT_PAGES
from tests.walk.api_routes import API_ROUTES
from tests.walk.pages import PAGES
from tests.walk.routes import OPERATOR

ROUTES = [*API_ROUTES, *PAGES, *ACCOUNT_PAGES]


def pattern_at(address):
    return resolve(urlsplit(address).path).route


def routes_by_pattern(scene):
    routes = defaultdict(list)
    for route in ROUTES:
        routes[pattern_at(scene.fill(route.address, scene.callers["owner"]))].append(route)
    return dict(routes)


def served_patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if isinstance(entry, URLResolver):
            yield from served_patterns(entry, pattern)
        elif getattr(entry.callback, "cls", None) is not NoSuchAddress:
            yield pattern


def undeclared(scene):
    declared = routes_by_pattern(scene)
    for pattern in served_patterns():
        if routes := declared.get(pattern):
            unknown = methods_served(scene, routes[0]) - {route.method for route in routes}
            yield from (f"{method} {pattern}" for method in unknown)
        else:
            yield pattern


def methods_served(scene, route):
    """As the view itself lists them. One that lists none takes any, and is walked with the usual two."""
    if route.needs == OPERATOR:  # one guard stands before every method
        return set()
    owner = scene.callers["owner"]
    client = owner.api.client if route.is_api else owner.browser
    with rolled_back():
        listed = client.generic("TRACE", scene.fill(route.address, owner)).get("Allow", "GET, POST")
    methods = set(listed.split(", ")) - {"HEAD", "OPTIONS"}
    # Django's own generic views treat any further method as one of these.
    return methods & {"GET", "POST"} if route in ACCOUNT_PAGES else methods
