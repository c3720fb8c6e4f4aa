"""The registry of formats, as a caller sees it."""

from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, IntegerField, JSONField, ListField

from accounts.api.bodies import Shape
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation, page_of
from debates.formats import Debate
from debates.seating import Seating
from runs import formats as registry
from runs.options import Option

# Not a class, whose field `label` would hide the attribute that every serializer has.
OPTIONS = inline_serializer(
    "FormatOption",
    {
        **{name: CharField() for name in ("name", "label", "help")},
        "kind": CharField(help_text="`choice`, `switch` or `texts`."),
        "default": JSONField(allow_null=True),
        "choices": ListField(child=JSONField()),
    },
    many=True,
)


class FormatSeat(Shape):
    key = CharField()
    name = CharField()
    role = CharField(help_text="Whose model it takes, unless the run names one for it.")
    choosable = BooleanField(help_text="Whether `roster` decides if it sits.")
    usual = BooleanField(help_text="Whether it is on the roster when none is given.")
    required_because = CharField(allow_null=True)


class Format(Shape):
    name = CharField()
    title = CharField()
    answers = CharField(help_text="The question that it is for.")
    needs = ListField(child=CharField(), help_text="Points of a brief. With none, it takes any topic.")
    options = OPTIONS
    seats = FormatSeat(many=True)
    most_own_seats = IntegerField()


class Formats(Endpoint):
    @operation("list_formats", {200: page_of(Format)})
    def get(self, request: Request) -> Response:
        """Every format that `POST runs/` can start, with its options and seats."""
        self.actor.require("read")
        return Response({"results": list(map(_format, registry.formats().values())), "next": None})


def _format(offered: registry.Format) -> dict[str, Any]:
    seating = offered.seating if isinstance(offered, Debate) else None
    return {
        "name": offered.name,
        "title": offered.title,
        "answers": offered.answers,
        "needs": list(offered.needs),
        "options": list(map(_option, offered.options)),
        "seats": _seats(seating) if seating else [],
        "most_own_seats": seating.most_guests if seating else 0,
    }


def _option(option: Option) -> dict[str, Any]:
    words = {name: getattr(option, name) for name in ("name", "label", "help", "kind")}
    return words | {"default": option.settle(None), "choices": list(option.choices)}


def _seats(seating: Seating) -> list[dict[str, Any]]:
    return [
        {
            "key": seat.key,
            "name": seat.name,
            "role": seat.role,
            "choosable": seat.key in seating.choosable,
            "usual": seat.key in seating.usual,
            "required_because": seating.required.get(seat.key),
        }
        for seat in seating.seats
    ]
