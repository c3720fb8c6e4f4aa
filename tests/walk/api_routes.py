"""Every call of the API, under the permission that it needs."""

from base64 import b64encode

from saved.examples import FOLDER
from tests.cast import BRIEF
from tests.walk.routes import MEMBERSHIP, NOTHING, Route, by_need, gets
from tests.walk.scene import FONT, LOGO, OWN_CLIENT, RATE, SEAT

CLEARANCE = {"evidence": "The laboratory's letter", "wording": "Bedtest Ltd is testing it."}
CORRECTION = {"text": "A new title", "revision": 1}
INVITATION = {"email": "rui@example.com", "role": "viewer"}
REAL_FIGURES = {"spend": 1000, "revenue": 4000, "conversions": 40}
VENDOR_KEY = {"key": "sk-0123456789abcdefgh"}
SAVED_RUN = b64encode((FOLDER / "judged.obelus").read_bytes()).decode()
VERSION = {"version": "{version}"}
UNSEEN_AFTERWARDS = {"limited member": 400}  # who sees neither a new client nor a brief without one

APPROVE = Route("POST runs/{council}/approval/", 201, VERSION)
CLEAR = Route("POST runs/{campaign}/claims/K1/clearance/", 200, CLEARANCE)
SAVE_KEY = Route("PUT vendor-keys/anthropic/", 200, VENDOR_KEY)

API_ROUTES = by_need(
    {
        NOTHING: gets("schema/", "schema/run/"),
        MEMBERSHIP: [
            Route("GET inbox/"),
            Route("POST inbox/read/", 204),
            Route("POST inbox/{own_message}/read/"),
            Route("POST inbox/{owners_message}/read/"),
        ],
        "read": [
            *gets("briefs/", "briefs/{brief}/", "briefs/{brief}/extraction/", "briefs/{brief}/versions/"),
            *gets("search/?q=porto"),
            *gets("briefs/{brief}/versions/2/", "briefs/{brief}/versions/2/diff/"),
            *gets("briefs/{uploaded}/files/", "briefs/{uploaded}/files/{file}/"),
            *gets(
                "runs/", "runs/{run}/", "runs/{run}/events/", "runs/{run}/stream/", "runs/{vetoed}/changes/"
            ),
            *gets("runs/{run}/export/json/", "runs/{run}/scenarios/", "runs/{campaign}/artifacts/copy/"),
            *gets("runs/{run}/passages/", "runs/{run}/revisions/", "runs/{run}/revisions/1/"),
            Route("GET runs/{run}/save/"),
            Route("POST examples/judged/", but=UNSEEN_AFTERWARDS),
            *gets("runs/{run}/approval/", "runs/{run}/limit/"),
            Route("POST runs/{run}/whatif/", 200, {"values": {"A1": 7}, "scenario": "Lean"}),
            *gets("publications/", "runs/{run}/publication/preview/", "runs/{run}/comments/"),
            *gets("runs/{run}/confirmations/", "runs/{asked}/client-questions/", "runs/{run}/share-links/"),
            *gets("formats/", "seats/", "seats/{seat}/", "rosters/", "rosters/{roster}/"),
            *gets("clients/", "clients/{client}/", "clients/{client}/facts/"),
            *gets("members/", "members/{colleague}/", "members/{client_user}/", "membership/"),
            Route("DELETE membership/", but={"reading key": 403}),
            *gets("brand/", "brand/logo/", "brand/files/"),
            *gets("models/", "estimate/", "usage/", "usage/export/"),
        ],
        "write": [
            Route(
                "POST briefs/", 201, {"text": BRIEF, "title": "T", "client": OWN_CLIENT, "budget": "EUR 1k"}
            ),
            Route("POST briefs/", 201, {"text": BRIEF}, but=UNSEEN_AFTERWARDS),
            Route("POST briefs/", 201, {"text": BRIEF, "client": "Foz Surf"}, but=UNSEEN_AFTERWARDS),
            Route("POST briefs/{brief}/versions/", 201, {"text": BRIEF, "based_on": 2}),
            Route("POST briefs/{brief}/confirm/", 200, {"market": "Lisbon"}),
            Route("POST runs/{run}/whatif/", 200, {"values": {"A1": 7}, "name": "Saved"}, reads_first=True),
            Route("DELETE runs/{run}/scenarios/Lean/"),
            Route(
                "POST runs/{run}/entries/A1/findings/",
                201,
                {"outcome": "refuted", "value": 7, "evidence": "Invoices"},
            ),
            Route("POST runs/{run}/passages/title/", 201, CORRECTION),
            Route("POST runs/{council}/check-ins/", 201, REAL_FIGURES),
            Route("POST runs/{run}/comments/", 201, {"text": "Thank you."}),
            Route("POST runs/{run}/confirmations/{confirmation}/adoption/", 201),
            Route("POST runs/load/", 201, {"file": SAVED_RUN}, but=UNSEEN_AFTERWARDS),
            Route("POST seats/", 201, SEAT),
            Route("PATCH seats/{seat}/", 200, {"name": "Renamed"}),
            Route("DELETE seats/{seat}/"),
            Route("POST rosters/", 201, {"name": "Usual"}),
            Route("PATCH rosters/{roster}/", 200, {"name": "Renamed"}),
            Route("DELETE rosters/{roster}/"),
            Route("POST clients/", 201, {"name": "Newcomer"}, but=UNSEEN_AFTERWARDS),
            Route("PATCH clients/{client}/", 200, {"name": "Renamed", "notes": "Dry."}),
            Route("POST clients/{client}/facts/", 201, RATE),
            Route("POST clients/{client}/facts/", 201, [RATE]),
            Route("DELETE clients/{client}/facts/{fact}/"),
        ],
        "control": [
            Route("POST briefs/{uploaded}/extraction/", 202),
            Route("POST runs/", 201, {"brief": "{brief}", "format": "strategy", "rounds": 2}),
            Route("POST runs/{council}/again/", 201),
            Route("POST runs/{queued}/stop/"),
            Route("POST runs/{stopped}/resume/"),
            Route("POST runs/{waiting}/answer/", 200, {"text": "EUR 280k"}),
            Route("POST runs/{waiting}/remarks/", 201, {"text": "What about rain?"}),
            Route("POST runs/{waiting}/client-questions/", 201, {"question": "How much?"}),
            Route("POST runs/{run}/follow-ups/", 201, {"text": "Why?"}),
            Route("POST runs/{run}/campaign/", 201),
            CLEAR,
            Route("DELETE runs/{campaign}/claims/K1/clearance/", 200, {"reason": "Recalled"}, after=(CLEAR,)),
            Route("POST runs/{campaign}/points/R3/decision/", 200, {"reason": "The condition is met"}),
            Route("POST runs/{campaign}/rerun/", 200, {"department": "comms"}),
        ],
        "review": [
            *gets("reviews/", "reviews/{held_item}/"),
            Route("POST reviews/{held_item}/decision/", 200, {"outcome": "uphold", "reason": "So"}),
            Route("POST reviews/{claim_item}/sign-off/", 200, CLEARANCE),
            Route("POST reviews/{veto_item}/rework/", 201, {"proposal": "Posters."}),
            Route(
                "POST runs/{campaign}/points/R2/decision/",
                200,
                {"reason": "The finding stands"},
                reads_first=True,
            ),
            APPROVE,
            Route("POST runs/{council}/publication/", 201, VERSION, after=(APPROVE,)),
            Route("DELETE runs/{run}/publication/"),
            Route("POST runs/{run}/share-links/", 201, {"days": 7}),
            Route("DELETE runs/{run}/share-links/{share_link}/"),
        ],
        "manage": [
            Route("PATCH members/{colleague}/", 200, {"role": "member", "only_clients": ["{client}"]}),
            Route("DELETE members/{colleague}/"),
            *gets("invitations/", "invitations/{invitation}/"),
            Route("POST invitations/", 201, INVITATION),
            Route("POST invitations/", 201, INVITATION | {"role": "client", "client_id": "{client}"}),
            Route("DELETE invitations/{invitation}/"),
            Route("PATCH brand/", 200, {"name": "Quay", "colour": "#112233"}),
            Route("PUT brand/logo/", 200, {"image": LOGO}),
            Route("DELETE brand/logo/"),
            Route("PUT brand/files/font/", 200, {"file": FONT}),
            Route("DELETE brand/files/font/", after=(Route("PUT brand/files/font/", 200, {"file": FONT}),)),
            *gets("vendor-keys/", "limits/"),
            Route("GET agency/export/", but={"admin": 403}),
            SAVE_KEY,
            Route("DELETE vendor-keys/anthropic/", after=(SAVE_KEY,), but={"rival": 404}),
            Route("PUT models/", 200, {}),
            Route("PATCH limits/", 200, {"run_limit_usd": 12}),
            Route("PUT runs/{run}/limit/", 200, {"limit_usd": 20}),
            *gets("keys/", "keys/{key}/", "audit/", "audit/export/"),
            Route("POST keys/", 201, {"name": "CRM"}),
            Route("DELETE keys/{key}/"),
            *gets("webhooks/", "webhooks/{webhook}/deliveries/"),
            Route("POST webhooks/", 201, {"url": "{receiver}"}),
            Route("DELETE webhooks/{webhook}/"),
            Route("POST webhooks/{webhook}/deliveries/", 201),
            Route("POST webhooks/{webhook}/deliveries/{delivery}/again/"),
        ],
    }
)
