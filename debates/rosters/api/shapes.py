from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField

from accounts.api.bodies import Body, Shape, Text
from debates.rosters.actions import LONGEST_MANDATE
from runs.formats import USUAL_FORMAT

MANDATE = f"What it argues for, in at most {LONGEST_MANDATE:,} characters."


class Seat(Shape):
    id = IntegerField()
    key = CharField(help_text="What a roster and a run's turns call it.")
    name = CharField()
    mandate = CharField()
    model = CharField(help_text="Empty if it takes the builder's.")


class SeatChange(Body):
    name = Text(required=False)
    mandate = Text(required=False, help_text=MANDATE)
    model = Text(required=False, help_text="VENDOR:NAME, or empty for the builder's.")


class NewSeat(SeatChange):
    name = Text()
    mandate = Text(help_text=MANDATE)


class Roster(Shape):
    id = IntegerField()
    name = CharField()
    format = CharField()
    seats = ListField(child=CharField())
    models = DictField(child=CharField(), source="seat_models")
    is_default = BooleanField()


class RosterChange(Body):
    name = Text(required=False)
    seats = ListField(child=Text(), required=False, help_text="Who sits, by key or name.")
    models = DictField(child=Text(), required=False, help_text="VENDOR:NAME, by seat. It replaces them all.")
    is_default = BooleanField(required=False, help_text="Whether runs of its format take it unasked.")


class NewRoster(RosterChange):
    name = Text()
    format = Text(default=USUAL_FORMAT, source="format_name")
