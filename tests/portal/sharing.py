"""Finished work, and the two sides of the portal."""

from functools import cache, cached_property

import pytest

from accounts.inbox.messages import messages_for
from portal.publishing import portal_path, publish
from providers.simulator import Simulator
from runs.formats import simulated_answer
from tests.cast import Agency
from tests.departments.campaigns import MATTRESS, with_paragraph
from tests.reviews.deliverables import Work
from tests.web.visiting import visitor

UNCLEARED = "Between ourselves, it is the longest-lasting in Europe, on our own tests."


class Sharing(Work):
    @cached_property
    def client(self):
        return visitor(self.agency.client_user)

    @cached_property
    def owner(self):
        return visitor(self.agency.owner)

    @property
    def tab(self):
        return f"/runs/{self.id}/client/"

    def publish(self):
        version = self.approve().version
        self.publication = self.do(self.agency.owner, publish, version)
        self.path = portal_path(self.publication)

    def downloaded(self):
        response = self.client.get(self.path + "export/md/")
        assert response.status_code == 200, response.text
        return response.text


@cache
def shared_campaign():
    """Its positioning, which nothing checks, repeats a claim that nobody has cleared."""
    with Simulator(simulated_answer) as simulator, pytest.MonkeyPatch.context() as patch:
        for name, value in simulator.env.items():
            patch.setenv(name, value)
        simulator.rewrite("*.positioning.1.body.1", with_paragraph(UNCLEARED))
        agency = Agency("Campaign")
        return Work(agency, agency.run(MATTRESS, mode="campaign", client=agency.client).run.id)


def told(actor):
    """The subject of each message, newest first."""
    with actor.tenant():
        return [message.subject for message in messages_for(actor)]
