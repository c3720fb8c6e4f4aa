"""Finished work, and what people do to it."""

from exports.markdown import to_markdown
from exports.run_json import run_json
from reviews.approvals import approval_in_force, approve, version_of
from reviews.correcting.actions import correct_passage, passages_of
from reviews.correcting.revisions import latest_number
from reviews.queue.actions import queue_for
from runs.actions import run_for
from tests.debates.councils import BRIEF, LEAN


class Work:
    """One run, read afresh each time."""

    def __init__(self, agency, run_id):
        self.agency, self.id = agency, run_id

    @classmethod
    def council(cls, agency, **brief):
        return cls(agency, agency.run(BRIEF, LEAN, "council", **brief).run.id)

    def read(self, reader):
        with self.agency.owner.tenant():
            return reader(self.agency.edition(self.id))

    def do(self, actor, action, *arguments, **options):
        with actor.tenant():
            return action(actor, self.id, *arguments, **options)

    json = property(lambda self: self.read(run_json))
    markdown = property(lambda self: self.read(to_markdown))
    version = property(lambda self: self.read(version_of))
    is_approved = property(lambda self: bool(self.read(approval_in_force)))
    passages = property(lambda self: self.read(lambda edition: list(passages_of(edition).all())))

    def passage(self, words):
        return next(passage for passage in self.passages if words in passage.text)

    def correct(self, passage, text, by=None):
        revision = self.do(self.agency.owner, lambda actor, run_id: latest_number(run_for(actor, run_id)))
        return self.do(by or self.agency.planner, correct_passage, passage.key, text=text, revision=revision)

    def approve(self, by=None):
        return self.do(by or self.agency.owner, approve, self.version)

    def items(self, **filters):
        with self.agency.owner.tenant():
            return list(queue_for(self.agency.owner, run=self.id, **filters))
