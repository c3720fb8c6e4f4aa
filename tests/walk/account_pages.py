"""The pages outside any agency. No role matters to them, and tests/joining takes each flow to its end."""

from tests.walk.routes import ACCOUNT, NOTHING, OPERATOR, SIGN_IN, Route, by_need, form, gets

PEOPLE, AGENCIES = "/operator/accounts/user/", "/operator/accounts/organisation/"


def either(address, status, **but):
    """For a page that answers a visit and an empty form alike."""
    return [Route(f"{method} {address}", status, but=but) for method in ("GET", "POST")]


ACCOUNT_PAGES = by_need(
    {
        NOTHING: [
            *gets("/livez", "/healthz", "/readyz", "/api/"),
            Route("GET /metrics", 404),
            *either("/sign-in/", 302, stranger=200),
            Route("GET /sign-in/{sign_in_link}/", 302),
            Route("POST /sign-out/", SIGN_IN),
            Route("GET /accounts/invitation/{invitation_link}/"),
            Route("POST /accounts/invitation/{invitation_link}/", 200, but={"stranger": 400}),
            *either("/accounts/signup/", 403),  # closed by default
            *either("/accounts/signup/unknown/", 403),
            Route("GET /accounts/inactive/"),
            Route("GET /shared/unknown/", 404),  # whoever holds a real one may read it
            *either("/accounts/password/reset/", 200),
            Route("GET /accounts/password/reset/sent/"),
            *either("/accounts/password/reset/key/0-unknown/", 200),
            *either("/accounts/password/reset/done/", SIGN_IN),
            *either("/accounts/2fa/", 302),
            *either("/accounts/2fa/code/", 302, stranger=SIGN_IN),
            Route("GET /accounts/oidc/sso/", 404),  # no provider is set up
            Route("GET /accounts/oidc/sso/callback/", 404),
            *either("/operator/login/", 302),
        ],
        ACCOUNT: [
            *gets("/accounts/", "/accounts/agencies/"),
            Route("POST /agency/", body={"agency": "{organisation}"}),
            *either("/accounts/password/change/", 302),
            *either("/accounts/password/set/", 200),
            *form("/accounts/sessions/", {}),
            # Nobody here has a password, and only the operator has a second factor.
            *either("/accounts/confirm/", 403, operator=302),
            *either("/accounts/2fa/on/", 200, operator=302),
            *either("/accounts/2fa/confirm/", 403, operator=200),
            Route("GET /accounts/2fa/off/", 404, but={"operator": 200}),
            Route("POST /accounts/2fa/off/", 404, but={"operator": 302}),
            Route("GET /accounts/2fa/recovery/", 404, but={"operator": 200}),
            Route("GET /accounts/2fa/recovery/new/"),
            Route("POST /accounts/2fa/recovery/new/", 200, but={"operator": 302}),
            Route("GET /accounts/2fa/recovery/download/", 404, but={"operator": 200}),
            Route("POST /accounts/2fa/recovery/download/", 404, but={"operator": 405}),
        ],
        OPERATOR: [
            *gets("/operator/", "/operator/accounts/", "/operator/jsi18n/"),
            Route("POST /operator/logout/", SIGN_IN),
            Route("GET /operator/password_change/", 302),
            Route("GET /operator/password_change/done/"),
            Route("GET /operator/autocomplete/", 403),
            Route("GET /operator/r/0/0/", 404),
            Route("GET /operator/accounts/client/", 404),
            Route(f"POST {PEOPLE}", body={"action": "clear", "_selected_action": "{user}", "index": 0}),
            *form(f"{PEOPLE}{{user}}/change/", {"is_active": "on"}),
            *form(f"{AGENCIES}{{organisation}}/change/", {}),
            *(
                route
                for listing, one in ((PEOPLE, "{user}"), (AGENCIES, "{organisation}"))
                for route in (
                    *gets(listing, f"{listing}{one}/history/"),
                    Route(f"GET {listing}{one}/", 302),
                    *either(f"{listing}add/", 403),
                    *either(f"{listing}{one}/delete/", 403),
                )
            ),
        ],
    }
)
