"""A campaign's JSON, described for the schema. `records` and `history_json` write it."""

from drf_spectacular.utils import inline_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)

from accounts.api.bodies import Shape

CAUSE = "The id of the review that caused it. Null for a first draft, a rerun's included."


class Clearance(Shape):
    wording = CharField()
    evidence = CharField()
    by = CharField()
    on = DateField()
    expires_on = DateField(allow_null=True, help_text="The last day on which it holds.")


# Not a class statement, whose field `source` would hide the attribute that every serializer has.
CLAIMS = inline_serializer(
    "Claim",
    {
        "id": CharField(),
        "text": CharField(),
        "source": CharField(help_text="stated or inferred"),
        **{name: CharField() for name in ("basis", "kind", "raised_by")},
        "status": CharField(help_text="GAP or CLEARED"),
        "clearance": Clearance(allow_null=True),
        **{name: CharField() for name in ("evidence_needed", "verify_by", "signatory")},
        "banned": ListField(child=CharField(), help_text="What may not be said until it is cleared."),
        "substitutes": ListField(child=CharField(), help_text="What may be said instead, word for word."),
    },
    many=True,
)


class ReviewFinding(Shape):
    by = CharField(help_text="An agent's key, or `code`.")
    target = CharField()
    quote = CharField(help_text="Empty if the words that were quoted are not in the work.")
    about = CharField()
    reason = CharField()


class Review(Shape):
    id = IntegerField(required=False, help_text="Only in a campaign.")
    kind = CharField(help_text="Such as reject, bounce, veto or approval.")
    by = CharField()
    target = CharField()
    quote = CharField(allow_null=True)
    reason = CharField()
    granted = BooleanField()
    findings = ReviewFinding(many=True, required=False, help_text="Only in a campaign.")
    point = CharField(required=False, help_text="Only in a council: which point of the gate.")
    remedy = CharField(required=False, help_text="Only in a council.")


class VersionSummary(Shape):
    agent = CharField()
    version = IntegerField()
    review = IntegerField(allow_null=True, help_text=CAUSE)


class DepartmentSpend(Shape):
    department = CharField()
    calls = IntegerField()
    seconds = FloatField(help_text="During which at least one of its calls was under way.")
    cost_usd = FloatField(allow_null=True)


class DiffPiece(Shape):
    op = CharField(help_text="same, removed or added")
    text = CharField()


class ArtifactVersion(Shape):
    version = IntegerField()
    created_at = DateTimeField()
    review = IntegerField(allow_null=True, help_text=CAUSE)
    why = CharField()
    text = CharField(help_text="Light Markdown, in which [K1] stands for a claim and [L1] for a line.")
    diff = DiffPiece(many=True, help_text="From the version before. Empty for the first.")


class Artifact(Shape):
    agent = CharField()
    name = CharField()
    department = CharField()
    notice = CharField()
    versions = ArtifactVersion(many=True)
