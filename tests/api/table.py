"""Every call that the API has, each with a request that succeeds."""

import re
from dataclasses import dataclass
from typing import Any

from config import ROOT
from tests.api.calling import Api
from tests.cast import BRIEF
from tests.departments.campaigns import MATTRESS

COUNCIL = ROOT / "samples" / "meal-kits-council.txt"
RATE = {"statement": "Meta CPM", "value": "EUR 7.50", "unit": "EUR", "source": "Rate card"}
FINDING = {"outcome": "refuted", "value": 7, "evidence": "Invoices", "client": "Douro Wheels"}
SEAT = {"name": "Retailer", "mandate": "You speak for the shops."}
REAL_FIGURES = {"spend": 1000, "revenue": 4000, "conversions": 40}
RUN = "runs/<uuid:run_id>/"
CLEARANCE = f"{RUN}claims/<str:claim>/clearance/"


@dataclass(frozen=True)
class Call:
    method: str
    route: str
    member: int  # the status that each caller gets
    viewer: int
    rival: int
    body: Any = None
    on: str = "done"  # which run it is made on


CALLS = [
    Call("GET", "briefs/", 200, 200, 200),
    Call("POST", "briefs/", 201, 403, 201, {"text": BRIEF, "title": "T", "client": "C", "budget": "EUR 1k"}),
    Call("GET", "briefs/<uuid:brief_id>/", 200, 200, 404),
    Call("GET", "runs/", 200, 200, 200),
    Call("POST", "runs/", 201, 403, 404, {"brief": "<brief_id>", "format": "strategy", "rounds": 2}),
    Call("GET", RUN, 200, 200, 404),
    Call("GET", f"{RUN}events/", 200, 200, 404),
    Call("POST", f"{RUN}stop/", 200, 403, 404, on="queued"),
    Call("POST", f"{RUN}resume/", 200, 403, 404, on="queued"),
    Call("POST", f"{RUN}answer/", 200, 403, 404, {"text": "EUR 280k"}, on="waiting"),
    Call("POST", f"{RUN}whatif/", 200, 200, 404, {"values": {"A1": 7}, "scenario": "Lean"}),
    Call("POST", f"{RUN}whatif/", 200, 403, 404, {"values": {"A1": 7}, "name": "Saved"}),
    Call("GET", f"{RUN}scenarios/", 200, 200, 404),
    Call("GET", f"{RUN}export/<str:file_type>/", 200, 200, 404),
    Call("DELETE", f"{RUN}scenarios/<path:name>/", 204, 403, 404),
    Call("POST", f"{RUN}entries/<str:entry>/findings/", 201, 403, 404, FINDING),
    Call("POST", f"{RUN}remarks/", 201, 403, 404, {"text": "What about rain?"}, on="waiting"),
    Call("POST", f"{RUN}campaign/", 201, 403, 404),
    Call("POST", f"{RUN}follow-ups/", 201, 403, 404, {"text": "Why?"}),
    Call("POST", f"{RUN}check-ins/", 201, 403, 404, REAL_FIGURES, on="council"),
    Call("GET", f"{RUN}artifacts/<str:agent>/", 200, 200, 404, on="campaign"),
    Call("POST", CLEARANCE, 200, 403, 404, {"evidence": "A report", "wording": "It lasts."}, on="campaign"),
    Call("DELETE", CLEARANCE, 200, 403, 404, {"reason": "Recalled"}, on="campaign"),
    Call("POST", f"{RUN}points/<str:point>/decision/", 200, 403, 404, {"reason": "On file"}, on="campaign"),
    Call("POST", f"{RUN}rerun/", 200, 403, 404, {"department": "comms"}, on="campaign"),
    Call("GET", "formats/", 200, 200, 200),
    *(
        call
        for kind, body in (("seat", SEAT), ("roster", {"name": "Usual"}))
        for one in [f"{kind}s/<int:{kind}_id>/"]
        for call in (
            Call("GET", f"{kind}s/", 200, 200, 200),
            Call("POST", f"{kind}s/", 201, 403, 201, body),
            Call("GET", one, 200, 200, 404),
            Call("PATCH", one, 200, 403, 404, {"name": "Renamed"}),
            Call("DELETE", one, 204, 403, 404),
        )
    ),
    Call("GET", "clients/", 200, 200, 200),
    Call("POST", "clients/", 201, 403, 201, {"name": "Newcomer"}),
    Call("GET", "clients/<uuid:client_id>/facts/", 200, 200, 404),
    Call("DELETE", "clients/<uuid:client_id>/facts/<int:fact_id>/", 204, 403, 404),
    Call("POST", "clients/<uuid:client_id>/facts/", 201, 403, 404, RATE),
]
PUBLIC = {("GET", "schema/")}


class Scene:
    """An agency with one of everything that an address can name."""

    def __init__(self, agency):
        settled = {"market": "Porto", "product": "Rental e-bikes", "objective": "12,000 subscribers"}
        self.runs = {
            "done": agency.run(client=agency.client).run,
            "waiting": agency.run("We are launching rental e-bikes in Porto.", settled=settled).run,
            "queued": agency.start(),
            "council": agency.run(COUNCIL.read_text(), {"lean": True}, "council").run,
            "campaign": agency.run(f"{MATTRESS}The permit has not been issued yet.", mode="campaign").run,
        }
        api = Api(agency.planner)
        api.post(f"runs/{self.runs['done'].id}/whatif/", {"values": {"budget": 280_000}, "name": "Lean"})
        self.names = {
            "brief_id": api.get(f"runs/{self.runs['done'].id}/")["brief"],
            "client_id": agency.client.id,
            "fact_id": api.post(f"clients/{agency.client.id}/facts/", RATE, 201)["id"],
            "seat_id": api.post("seats/", SEAT | {"name": "Grocer"}, 201)["id"],
            "roster_id": api.post("rosters/", {"name": "Kept"}, 201)["id"],
            "agent": "copy",
            "claim": "K1",
            "point": "R1",
            "entry": "A1",
            "name": "Lean",
            "file_type": "json",
        }

    def path(self, call):
        names = {**self.names, "run_id": self.runs[call.on].id}
        return re.sub(r"<\w+:(\w+)>", lambda match: str(names[match[1]]), call.route)

    def body(self, call):
        return call.body and {
            k: self.names["brief_id"] if v == "<brief_id>" else v for k, v in call.body.items()
        }

    def send(self, api, call):
        return api.send(call.method, self.path(call), self.body(call))
