"""Every route, as every kind of caller. A new route fails here until a line in a table declares it."""

import re
from dataclasses import replace
from urllib.parse import quote, urljoin

from django.db import connection

from tests.api.calling import checked
from tests.api.fuzzing import rolled_back
from tests.walk.account_pages import ACCOUNT_PAGES
from tests.walk.callers import answer_in
from tests.walk.leaks import COST, EVERY_WORD, all_text_of, found_in, secrets_from
from tests.walk.pages import PAGES
from tests.walk.routes import SIGN_IN
from tests.walk.table import ROUTES, pattern_at, routes_by_pattern, undeclared
from tests.web.visiting import text_of

LINK = re.compile(r'<a\b[^>]*\bhref="(/(?!static/)[^"]*)"')
FORM_WITH_A_BUTTON = re.compile(
    r'<form\b(?=[^>]*\bmethod="post")(?:[^>]*\baction="([^"]*)")?(?:(?!</form>).)*<button', re.DOTALL
)
LOOSE_BUTTON = re.compile(r'<button\b(?=[^>]*\bform=")[^>]*\bformaction="([^"]*)"')


def test_each_caller_gets_what_the_permission_table_says(scene):
    faults, declared = [f"{route} is not declared" for route in undeclared(scene)], routes_by_pattern(scene)
    never_seen = {*EVERY_WORD, COST, "|".join(scene.models)}
    for route in ROUTES:
        with scene.ready_for(route):
            for caller in callers_of(route, scene):
                response = attempt(scene, route, caller)
                found = [
                    *wrong_answers(response, scene, route, caller),
                    *missing_headers(response),
                    *leaks(response, scene, route, caller),
                    *dead_ends(response, declared, route, caller),
                ]
                faults += [f"{route.request} as {caller.name}: {fault}" for fault in found]
                if caller.name == "owner":
                    never_seen -= found_in(all_text_of(response), never_seen)

    assert not faults, "\n".join(faults)
    assert not never_seen  # or not finding them elsewhere would prove nothing


def callers_of(route, scene):
    """The operator has no agency, and scopes belong to a key."""
    takes_part = {"operator": route in ACCOUNT_PAGES, "reading key": route.is_api}
    return [caller for caller in scene.callers.values() if takes_part.get(caller.name, True)]


def attempt(scene, route, caller):
    with rolled_back():
        response = scene.send(route, caller)
        if route.method != "GET" and response.status_code < 400 and caller.actor:
            with caller.actor.tenant():
                connection.check_constraints()  # those that a commit would check
    return response


def wrong_answers(response, scene, route, caller):
    answer, owed = answer_in(response), route.owed_to(caller, scene)
    if answer not in owed:
        yield f"{answer}, not {owed}. {text_of(all_text_of(response))[-200:]}"
    elif route.is_api and caller.name in ("stranger", "owner", "client", "rival"):
        checked(response)  # against the schema
    is_deep_link = answer == SIGN_IN and route.method == "GET" and route.address != "/" and route in PAGES
    if is_deep_link and response.url != f"/sign-in/?next={quote(response.wsgi_request.get_full_path())}":
        yield f"signing in at {response.url} would not lead back"
    is_refused_unread = answer == 404 or (answer == 403 and not route.reads_first)
    if route.body and is_refused_unread and caller.name in ("member", "viewer", "second client", "rival"):
        garbled = replace(route, body={"nonsense": 1})
        if garbled.names == route.names and answer_in(attempt(scene, garbled, caller)) not in owed:
            yield "a bad body was read before the caller was refused"


def missing_headers(response):
    owed = {
        "Cache-Control": "no-store",
        "Content-Security-Policy": "frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin|no-referrer",
        "Content-Type": "^(?!text/)|charset=",
    }
    return [
        f"{name} lacks {part}" for name, part in owed.items() if not re.search(part, response.get(name, ""))
    ]


def leaks(response, scene, route, caller):
    """A refusal may repeat an id that it was given, and the schema names the fields that hold costs."""
    asked = str(scene.fill([route.address, route.body], caller))
    for secret in found_in(all_text_of(response), secrets_from(caller, scene)):
        if secret not in asked and not (secret == COST and route.request.startswith("GET schema/")):
            yield f"the reply holds {secret}"


def dead_ends(response, declared, route, caller):
    """No page offers a link or a form that would be refused."""
    if response.status_code != 200 or "html" not in response["Content-Type"] or route not in PAGES:
        return
    for method, offer in (("GET", LINK), ("POST", FORM_WITH_A_BUTTON), ("POST", LOOSE_BUTTON)):
        for address in set(offer.findall(response.text)):
            routes = declared.get(pattern_at(urljoin(response.wsgi_request.path, address)), ())
            if not any(each.method == method and each.is_open_to(caller) for each in routes):
                yield f"it offers {method} {address}"
