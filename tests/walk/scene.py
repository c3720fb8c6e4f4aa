"""An agency with one of everything that an address can name, and marker words in all that it keeps."""

import json
import socket
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from ipaddress import ip_network
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings

from accounts.agencies import user_with
from accounts.inbox.telling import tell_client, tell_staff
from accounts.models import Client, Member
from accounts.sign_in import sign_in_path
from providers.simulator import Simulator
from runs.formats import simulated_answer
from runs.models import Run
from tests.agencies.test_brand import picture
from tests.agencies.test_brand_files import font_of
from tests.api.fuzzing import rolled_back
from tests.cast import BRIEF, Agency, drive
from tests.debates import councils
from tests.departments.campaigns import MATTRESS
from tests.departments.packages import misbehave
from tests.joining.people import link_for, new_address
from tests.walk.callers import Caller
from tests.walk.routes import NAME

AGENCY_WORD = "Quillon"  # for all who belong to the agency
STAFF_WORD = "Marlinspike"  # for its staff
CLIENT_WORD = "Zephyrine"  # for those who work for its first client, and that client's own users
DRAFT_WORD = "Tamarisk"  # for those who work for that client, alone

OWN_CLIENT = "Ribeira Bakery"  # each agency has one of this name, and the limited member works for it
FONT = b64encode(font_of("日本")).decode()
LOGO = b64encode(picture()).decode()
RATE = {"statement": "Meta CPM", "value": "EUR 7.50", "unit": "EUR", "source": "Rate card"}
SEAT = {"name": "Retailer", "mandate": "You speak for the shops."}


@cache
def standing_scene():
    return Scene()


class Scene:
    """What needs a worker is committed, once. The rest is there only inside `furnished`."""

    def __init__(self):
        agency, rival = self.agency, self.rival = Agency(AGENCY_WORD), Agency("Rival")
        limited = replace(agency.add("member"), only_clients=frozenset({agency.other_client.id}))
        with agency.owner.tenant():
            Member.objects.filter(pk=limited.member_id).update(only_clients=[agency.other_client.id])
            Client.objects.filter(pk=agency.client.id).update(name=CLIENT_WORD)
        actors = {
            "stranger": None,
            "owner": agency.owner,
            "admin": agency.add("admin"),
            "member": agency.planner,
            "viewer": agency.viewer,
            "limited member": limited,
            "client": agency.client_user,
            "second client": agency.add("client", agency.other_client),
            "rival": rival.owner,
            "reading key": replace(agency.add("owner"), scopes=frozenset({"read"})),
        }
        self.callers = {name: Caller(name, actor) for name, actor in actors.items()}
        self.callers["operator"] = Caller.operator()
        self.of_client = {"client": agency.client.id} | self._runs()
        self.of_agency, self.of_nobody, self.messages = {}, {}, {}

    def _runs(self):
        agency, api = self.agency, self.callers["member"].api
        drafted = {"client": agency.client, "title": f"{DRAFT_WORD} for {CLIENT_WORD}"}
        strategy = agency.run(f"{BRIEF} The brand is {CLIENT_WORD}.", **drafted).run
        self.models = {name.partition(":")[2] for name in strategy.profile["models"].values()}
        settled = {"market": "Porto", "product": "Rental e-bikes", "objective": "12,000 subscribers"}
        waiting, asked = (  # a client who is asked about a brief sees its title
            agency.run(f"{DRAFT_WORD} rents bikes.", settled=settled, client=agency.client, title=title)
            for title in (DRAFT_WORD, CLIENT_WORD)
        )
        council = agency.run(councils.BRIEF, councils.LEAN, "council", **drafted).run
        brief = api.get(f"runs/{council.id}/")["brief"]
        api.post(f"briefs/{brief}/versions/", {"budget": "EUR 300k"}, 201)
        self._driven(api.post(f"briefs/{brief}/extraction/", None, 202)["run"]["id"])
        with Simulator(simulated_answer) as simulator, pytest.MonkeyPatch.context() as patch:
            for name, value in simulator.env.items():
                patch.setenv(name, value)
            misbehave(simulator)
            campaign = agency.run(f"{MATTRESS}We call it {DRAFT_WORD}.", mode="campaign", **drafted)
            simulator.reset()
            councils.fault(simulator, "proven", "VETO")
            vetoed = self._driven(api.post(f"runs/{council.id}/again/", None, 201)["id"])
        return {
            "brief": brief,
            "run": strategy.id,
            "waiting": waiting.run.id,
            "asked": asked.run.id,
            "campaign": campaign.run.id,
            "council": council.id,
            "vetoed": vetoed,
        }

    def _driven(self, run_id):
        drive(Run(id=run_id))
        return run_id

    @contextmanager
    def furnished(self):
        """It is never committed, so no worker takes up a run, and no mail or webhook is sent."""
        terms = override_settings(
            OBELUS_WEBHOOK_NETWORKS=[ip_network("127.0.0.1/32")],
            ACCOUNT_REAUTHENTICATION_TIMEOUT=24 * 60 * 60,  # the operator may have signed in many tests ago
        )
        with rolled_back(), terms, socket.create_server(("127.0.0.1", 0)) as receiver:
            self.of_nobody = self._public_names() | {
                "receiver": f"http://127.0.0.1:{receiver.getsockname()[1]}/"
            }
            self.of_client |= self._clients_things(self.callers["owner"].api)
            self.of_client |= self._portals_things(self.callers["owner"].api, self.callers["client"].browser)
            self.of_agency = self._agencys_things(self.callers["owner"].api)
            self._leave_messages()
            yield self

    def _public_names(self):
        newcomer = user_with(new_address())
        self.callers["rival"].api.send("PUT", "brand/logo/", {"image": LOGO})
        return {
            "user": newcomer.id,
            "sign_in_link": sign_in_path(newcomer.id).split("/")[2],
            "invitation_link": link_for(self.rival.owner, new_address()).split("/")[3],
            "organisation": self.rival.id,
        }

    def _clients_things(self, api):
        client, run = self.of_client["client"], self.of_client["run"]
        api.send("PATCH", f"clients/{client}/", {"notes": f"{DRAFT_WORD} is their word."})
        api.post(f"runs/{run}/whatif/", {"values": {"budget": 280_000}, "name": "Lean"})
        file = SimpleUploadedFile(f"{DRAFT_WORD}.txt", f"{BRIEF} We call it {DRAFT_WORD}.".encode())
        uploaded = api.upload("briefs/", {"file": file, "client": CLIENT_WORD, "title": DRAFT_WORD})["id"]
        items = {item["kind"]: item["id"] for item in api.all_of("reviews/")}
        return {
            "uploaded": uploaded,
            "file": api.all_of(f"briefs/{uploaded}/files/")[0]["id"],
            "queued": api.post("runs/", {"brief": uploaded}, 201)["id"],
            "stopped": api.post(f"runs/{api.post('runs/', {'brief': uploaded}, 201)['id']}/stop/")["id"],
            "fact": api.post(f"clients/{client}/facts/", RATE | {"source": DRAFT_WORD}, 201)["id"],
            "version": api.get(f"runs/{self.of_client['council']}/approval/")["version"],
            "client_user": self.agency.client_user.member_id,
            **{f"{kind}_item": items[kind] for kind in ("claim", "held", "veto")},
        }

    def _portals_things(self, api, client):
        run = f"runs/{self.of_client['run']}/"
        version = {"version": api.get(f"{run}approval/")["version"]}
        api.post(f"{run}approval/", version, 201)
        publication = api.post(f"{run}publication/", version, 201)["id"]
        api.post(f"{run}comments/", {"text": f"For {CLIENT_WORD}."}, 201)
        client.post(f"/portal/documents/{publication}/assumptions/A1/", {"source": CLIENT_WORD})
        sent = client.post("/portal/briefs/new/", {"text": f"{CLIENT_WORD} rents bikes in Porto."})
        asked = f"runs/{self.of_client['asked']}/"
        return {
            "publication": publication,
            "share_link": api.post(f"{run}share-links/", {}, 201)["id"],
            "confirmation": api.all_of(f"{run}confirmations/")[0]["id"],
            "sent": sent.url.split("/")[3],
            "question": api.post(f"{asked}client-questions/", {}, 201)["id"],
            "asked_about": api.get(asked)["brief"],
        }

    def _agencys_things(self, api):
        api.send("PUT", "brand/logo/", {"image": LOGO})
        address = f"{AGENCY_WORD.lower()}.{uuid4().hex}@example.com"
        webhook = api.post("webhooks/", {"url": self.of_nobody["receiver"] + STAFF_WORD}, 201)["id"]
        with self.agency.owner.tenant():
            colleague = Member.objects.create(user=user_with(address), role="viewer")
        return {
            "colleague": colleague.pk,
            "seat": api.post("seats/", SEAT | {"name": STAFF_WORD}, 201)["id"],
            "roster": api.post("rosters/", {"name": STAFF_WORD}, 201)["id"],
            "invitation": api.post(
                "invitations/", {"email": f"{STAFF_WORD}.{address}", "role": "viewer"}, 201
            )["id"],
            "key": api.post("keys/", {"name": STAFF_WORD}, 201)["id"],
            "webhook": webhook,
            "delivery": api.post(f"webhooks/{webhook}/deliveries/", None, 201)["id"],
        }

    def _leave_messages(self):
        agency = self.agency
        tell_staff(agency.id, "read", f"{DRAFT_WORD} is ready", "/", agency.client.id)
        tell_client(agency.id, agency.client.id, f"{CLIENT_WORD} is ready", "/portal/")
        tell_client(agency.id, agency.other_client.id, "Ready", "/portal/")
        for each in (agency, self.rival):
            tell_staff(each.id, "read", "Welcome", "/", each.other_client.id)
        people = [caller for caller in self.callers.values() if caller.actor]
        self.messages = {each.name: each.api.get("inbox/")["results"][0]["id"] for each in people}
        self.of_client["owners_message"] = self.messages["owner"]

    def hides(self, name, caller):
        if name == "owners_message":
            return caller.name != "owner"
        if name in self.of_client:
            return caller.name in ("limited member", "second client", "rival")
        return name in self.of_agency and caller.name == "rival"

    def fill(self, template, caller):
        names = self.of_nobody | self.of_agency | self.of_client
        names["own_message"] = self.messages.get(caller.name, 0)
        return json.loads(NAME.sub(lambda name: str(names[name[1]]), json.dumps(template)))

    def send(self, route, caller):
        return caller.send(route, *self.fill([route.address, route.body], caller))

    @contextmanager
    def ready_for(self, route):
        with rolled_back():
            for step in route.after:
                response = self.send(step, self.callers["owner"])
                assert response.status_code == step.success, (step.request, response.text)
            yield
