"""Every page and form of an agency, under the permission that it needs."""

from tests.cast import BRIEF
from tests.walk.api_routes import (
    APPROVE,
    CLEAR,
    CLEARANCE,
    CORRECTION,
    INVITATION,
    REAL_FIGURES,
    SAVE_KEY,
    UNSEEN_AFTERWARDS,
    VENDOR_KEY,
    VERSION,
)
from tests.walk.routes import MEMBERSHIP, Route, by_need, form, gets
from tests.walk.scene import OWN_CLIENT, RATE, SEAT

START = {"rounds": 2, "seats": ["strategist", "performance", "skeptic", "media_planner"]}

PAGES = by_need(
    {
        MEMBERSHIP: gets("/brand/logo.png", "/brand/colours.css"),
        "portal": [
            *gets("/portal/", "/portal/messages/", "/portal/briefs/{asked_about}/"),
            Route("POST /portal/messages/{own_message}/read/"),
            Route("POST /portal/messages/{owners_message}/read/"),
            *form("/portal/briefs/new/", {"text": BRIEF}),
            *form("/portal/briefs/{sent}/", {"budget": "EUR 280k"}),
            Route("GET /portal/briefs/{brief}/", but={"client": 404}),  # the agency's draft
            Route("POST /portal/questions/{question}/", body={"answer": "EUR 280k"}),
            *gets("/portal/documents/{publication}/", "/portal/documents/{publication}/export/md/"),
            Route("GET /portal/documents/{publication}/export/json/", but={"client": 404}),  # it has costs
            Route("POST /portal/documents/{publication}/comments/", body={"text": "Why this?"}),
            Route("POST /portal/documents/{publication}/decision/", body={"outcome": "approved"}),
            *form("/portal/documents/{publication}/assumptions/A1/", {"value": "7"}),
        ],
        "read": [
            Route("GET /", but={"client": 302, "second client": 302}),  # to the portal
            *gets("/briefs/", "/briefs/{brief}/", "/briefs/{brief}/versions/2/", "/briefs/{brief}/check/"),
            *gets("/briefs/{uploaded}/files/{file}/"),
            *gets(
                "/runs/{run}/", "/runs/{run}/document/", "/runs/{run}/figures/A1/", "/runs/{vetoed}/changes/"
            ),
            *gets("/runs/{run}/export/md/", "/runs/{run}/scenarios/", "/runs/{council}/check-in/"),
            *gets("/runs/{run}/revisions/", "/runs/{run}/revisions/1/"),
            *gets("/runs/{campaign}/claims/", "/runs/{campaign}/artifacts/copy/"),
            *gets("/runs/{run}/campaign/", "/runs/{run}/client/", "/runs/{run}/client/preview/"),
            *gets("/runs/{campaign}/", "/runs/{campaign}/document/", "/runs/{waiting}/", "/runs/{queued}/"),
            *gets("/runs/{run}/document/?budget=1000", "/runs/{asked}/client/"),
            *gets("/runs/", "/clients/", "/clients/{client}/", "/rosters/", "/inbox/"),
            Route("POST /inbox/read/"),
            Route("POST /inbox/{own_message}/read/"),
            Route("POST /inbox/{owners_message}/read/"),
            *gets("/settings/members/", "/settings/usage/", "/settings/usage/csv/"),
            Route("POST /settings/members/leave/"),
        ],
        "write": [
            *form("/briefs/{brief}/edit/", {"text": BRIEF}),
            Route("POST /briefs/{brief}/check/", body={"market": "Lisbon"}),
            Route("POST /runs/{run}/scenarios/?budget=1000", body={"name": "Leaner"}),
            Route("POST /runs/{run}/scenarios/delete/", body={"name": "Lean"}),
            *form("/runs/{run}/entries/A1/finding/", {"kind": "confirmed", "evidence": "A report"}),
            Route("GET /runs/{run}/passages/"),
            *form("/runs/{run}/passages/title/", CORRECTION),
            Route("POST /runs/{council}/check-in/", body=REAL_FIGURES),
            Route("POST /runs/{run}/client/comments/", body={"text": "Thank you."}),
            Route("POST /runs/{run}/client/confirmations/{confirmation}/adoption/"),
            *form("/seats/new/", SEAT),
            *form("/seats/{seat}/", SEAT),
            Route("POST /seats/{seat}/delete/"),
            *form("/rosters/new/", {"name": "Usual", **START}),
            *form("/rosters/{roster}/", {"name": "Usual", **START}),
            Route("POST /rosters/{roster}/delete/"),
            Route("POST /clients/", body={"name": "Newcomer"}, but=UNSEEN_AFTERWARDS),
            *form("/clients/{client}/details/", {"name": "Renamed", "notes": "Dry."}),
            Route("POST /clients/{client}/", body=RATE),
            Route("POST /facts/{fact}/retire/"),
        ],
        "control": [
            *form("/new/", {"text": BRIEF, "client": OWN_CLIENT, **START}),
            Route("POST /briefs/{brief}/", body=START),
            Route("POST /briefs/{uploaded}/extract/"),
            *form("/runs/{council}/again/", {}),
            Route("POST /runs/{queued}/stop/"),
            Route("POST /runs/{stopped}/resume/"),
            Route("POST /runs/{waiting}/", body={"answer": "EUR 280k"}),
            Route("POST /runs/{waiting}/remarks/", body={"kind": "question", "text": "What about rain?"}),
            Route("POST /runs/{waiting}/client/question/", body={"question": "How much?"}),
            Route("POST /runs/{run}/follow-ups/", body={"text": "Why?"}),
            Route("POST /runs/{run}/campaign/"),
            Route("POST /runs/{campaign}/claims/K1/clearance/", body=CLEARANCE),
            Route("POST /runs/{campaign}/claims/K1/withdrawal/", body={"reason": "Recalled"}, after=(CLEAR,)),
            Route("POST /runs/{campaign}/points/R3/decision/", body={"reason": "The condition is met"}),
            Route("POST /runs/{campaign}/rerun/", body={"department": "comms"}),
        ],
        "review": [
            *gets("/review/", "/review/{held_item}/"),
            Route("POST /review/{held_item}/decision/", body={"outcome": "uphold", "reason": "So"}),
            Route("POST /review/{claim_item}/sign-off/", body=CLEARANCE),
            Route("POST /review/{veto_item}/rework/", body={"proposal": "Posters."}),
            Route(
                "POST /runs/{campaign}/points/R2/decision/",
                body={"reason": "The finding stands"},
                reads_first=True,
            ),
            Route("POST /runs/{council}/approval/", body=VERSION),
            Route("POST /runs/{council}/client/publish/", body=VERSION, after=(APPROVE,)),
            Route("POST /runs/{run}/client/withdraw/"),
        ],
        "manage": [
            *form("/settings/members/{colleague}/", {"role": "member"}),
            Route("POST /settings/members/{colleague}/remove/"),
            *form("/settings/invitations/", INVITATION, 200),
            Route("POST /settings/invitations/{invitation}/revoke/"),
            *form("/settings/brand/", {"name": "Quay", "colour": "#112233", "accent": "#445566"}),
            Route("POST /settings/brand/logo/remove/"),
            Route("POST /settings/brand/files/font/remove/"),
            Route("GET /settings/models/"),
            Route("POST /settings/models/keys/anthropic/", body=VENDOR_KEY),
            Route("POST /settings/models/keys/anthropic/remove/", after=(SAVE_KEY,), but={"rival": 404}),
            Route("POST /settings/models/profile/"),
            Route("POST /settings/models/limits/", body={"run_limit_usd": 12, "month_limit_usd": 500}),
            Route("POST /runs/{run}/limit/", body={"limit_usd": 20}),
            *form("/settings/keys/", {"name": "CRM", "scopes": ["write"]}, 200),
            Route("POST /settings/keys/{key}/revoke/"),
            *gets("/settings/audit/", "/settings/audit/export/"),
            *form("/settings/webhooks/", {"url": "{receiver}", "events": "run"}, 200),
            *form("/settings/webhooks/{webhook}/", {}),
            Route("POST /settings/webhooks/{webhook}/remove/"),
            Route("POST /settings/webhooks/{webhook}/deliveries/{delivery}/again/"),
        ],
    }
)
