"""A run's JSON, described for the schema. `exports.run_json` writes it, and a test holds the two together."""

from drf_spectacular.utils import inline_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
    URLField,
    UUIDField,
)

from accounts.api.bodies import Shape
from debates.council.api import CheckIn
from departments.api.shapes import CLAIMS, DepartmentSpend, Review, VersionSummary
from provenance.figures import Origin
from runs.models import Status


class Call(Shape):
    step = CharField()
    model = CharField()
    input_tokens = IntegerField()
    cache_read_tokens = IntegerField()
    cache_write_tokens = IntegerField()
    output_tokens = IntegerField()
    searches = IntegerField()
    seconds = FloatField()
    cost_usd = FloatField(allow_null=True)
    estimated = BooleanField()
    outcome = CharField()
    error = CharField(allow_null=True)
    raw_reply = CharField(allow_null=True, help_text="Only where the run could not use it.")


class Slot(Shape):
    step = CharField()
    place = IntegerField(help_text="Its order among all of `turns` and `absent`.")
    round = IntegerField()
    stage = CharField()
    stage_note = CharField()
    seat = CharField(help_text="A seat's key, or `member` for a person.")
    name = CharField()


class Absence(Slot):
    reason = CharField()


# Those that are not class statements have a field that would hide an attribute of every serializer.
NOTES = inline_serializer("Note", {name: CharField() for name in ("label", "text", "url")}, many=True)


class Turn(Slot):
    position = CharField()
    reasoning = CharField()
    challenge = CharField()
    challenged = ListField(child=CharField())
    confidence = IntegerField(allow_null=True)
    notes = NOTES


Remark = type(
    "Remark",
    (Shape,),
    {
        "id": IntegerField(),
        "kind": CharField(help_text="question, fact, direction or follow_up"),
        "author": CharField(),
        "created_at": DateTimeField(),
        "text": CharField(help_text="As typed. Once it is heard, the turn `remark.ID` has it with marks."),
        "source": CharField(allow_null=True),
        "seat": CharField(allow_null=True, help_text="To whom a follow-up is put."),
        "heard": BooleanField(),
        "answer": CharField(allow_null=True, help_text="A follow-up's, with its marks."),
        "error": CharField(allow_null=True, help_text="Why a follow-up has no answer."),
    },
)


class Flag(Shape):
    severity = CharField()
    text = CharField()
    missed_by = CharField()
    entries = ListField(child=CharField())


ASSUMPTIONS = inline_serializer(
    "Assumption",
    {
        **{name: CharField() for name in ("id", "source", "statement")},
        **{name: FloatField() for name in ("value", "low", "high")},
        "confidence": IntegerField(),
        **{name: CharField() for name in ("unit", "basis", "if_wrong", "validate_by")},
        "finding": CharField(allow_null=True),
    },
    many=True,
)


class Figure(Shape):
    id = CharField()
    text = CharField()
    mark = CharField()
    value = FloatField(allow_null=True)
    unit = CharField()
    origin = ChoiceField([origin.value for origin in Origin])
    rests_on = ListField(child=CharField())
    formula = CharField(allow_null=True)


class Check(Shape):
    says = CharField()
    holds = BooleanField()


class Changes(Shape):
    scenario = CharField(allow_null=True)
    values = DictField(child=FloatField())
    flipped = Check(many=True)


class RunSummary(Shape):
    id = UUIDField()
    format = CharField()
    status = ChoiceField(Status.values)
    simulated = BooleanField(help_text="Its time and cost are not real, nor its words unless model-written.")
    model_written = BooleanField(help_text="A model's recorded replies, played back through the simulator.")
    loaded = BooleanField(help_text="It came from a file: it can be read and replayed, but calls no model.")
    error = CharField(allow_null=True)
    question = CharField(allow_null=True, help_text="What a waiting run asks.")
    seconds = FloatField()
    cost_usd = FloatField(allow_null=True, help_text="Null if the price of any call is unknown.")
    created_at = DateTimeField()
    brief = UUIDField()
    title = CharField()


class Run(RunSummary):
    notices = ListField(child=CharField())
    what_if = Changes(allow_null=True)
    calls = Call(many=True)
    turns = Turn(many=True)
    absent = Absence(many=True)
    remarks = Remark(many=True)
    flags = Flag(many=True)
    assumptions = ASSUMPTIONS
    figures = Figure(many=True)
    checks = Check(many=True)
    claims = CLAIMS
    reviews = Review(many=True)
    check_ins = CheckIn(many=True, required=False, help_text="Only in a council.")
    versions = VersionSummary(many=True, required=False, help_text="Only in a campaign.")
    departments = DepartmentSpend(many=True, required=False, help_text="Only in a campaign.")
    result = DictField(allow_null=True, help_text="The format's own object, once the run has delivered.")


class EventPage(Shape):
    results = inline_serializer(
        "Event",
        {"seq": IntegerField(), "time": DateTimeField(), "kind": CharField(), "data": DictField()},
        many=True,
    )
    next = URLField(allow_null=True)
    status = ChoiceField(Status.values, help_text="The run's, from just before these events were read.")
