"""What a person can do with the agency's seats and rosters. Each is called inside the actor's tenant."""

import re
from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.models import Organisation
from briefs.reading import tidy_remark
from debates.formats import debate_named, debates
from debates.rosters.models import LONGEST_ROSTER_NAME, OWN_KEY, OwnSeat, SavedRoster
from debates.seating import model_name
from debates.seats import MEMBER, plain_name, seat_called

LONGEST_MANDATE = 1_500  # about five times a built-in seat's, and it is sent with each of the seat's turns


def seats_for(actor: Actor) -> QuerySet[OwnSeat]:
    actor.require("read")
    return OwnSeat.objects.order_by("name")


def seat_for(actor: Actor, seat_id: int) -> OwnSeat:
    if seat := seats_for(actor).filter(pk=seat_id).first():
        return seat
    raise NotFound(f"There is no seat {seat_id}.")


def seat_named(actor: Actor, name: str) -> OwnSeat:
    seats = {seat.key: seat for seat in seats_for(actor)}
    names = {key: seat.name for key, seat in seats.items()}
    if key := seat_called(name, names):
        return seats[key]
    raise NotFound(f"There is no seat {name!r}. This agency has: {', '.join(names.values()) or 'none'}.")


def save_seat(
    actor: Actor,
    seat_id: int | None = None,
    *,
    name: str | None = None,
    mandate: str | None = None,
    model: str | None = None,
) -> OwnSeat:
    """Adds a seat, or changes what is given of one. An empty `model` is the builder's."""
    _begin_change(actor)
    seat = OwnSeat() if seat_id is None else seat_for(actor, seat_id)
    seat.name = _free_seat_name(actor, seat, seat.name if name is None else name)
    seat.mandate = tidy_remark(seat.mandate if mandate is None else mandate, "The mandate", LONGEST_MANDATE)
    if model is not None:
        seat.model = model_name(model) if model.strip() else ""
    seat.save()
    record(actor, "seat.added" if seat_id is None else "seat.changed", seat)
    return seat


def delete_seat(actor: Actor, seat_id: int) -> None:
    """Never from under a roster, which might be left too small to sit."""
    _begin_change(actor)
    seat = seat_for(actor, seat_id)
    if rosters := rosters_seating(actor, seat):
        names = ", ".join(f"“{roster.name}”" for roster in rosters)
        raise Refused(f"{seat.name} sits on {names}. Take the seat off there first, and then delete it.")
    record(actor, "seat.deleted", seat)
    seat.delete()


def rosters_for(actor: Actor) -> QuerySet[SavedRoster]:
    actor.require("read")
    return SavedRoster.objects.order_by("name")


def rosters_seating(actor: Actor, seat: OwnSeat) -> QuerySet[SavedRoster]:
    return rosters_for(actor).filter(seats__contains=[seat.key])


def roster_for(actor: Actor, roster_id: int) -> SavedRoster:
    if roster := rosters_for(actor).filter(pk=roster_id).first():
        return roster
    raise NotFound(f"There is no roster {roster_id}.")


def roster_named(actor: Actor, name: str) -> SavedRoster:
    rosters = rosters_for(actor)
    if roster := rosters.filter(name__iexact=_roster_name(name)).first():
        return roster
    names = ", ".join(rosters.values_list("name", flat=True))
    raise NotFound(f"There is no roster {name!r}. This agency has: {names or 'none'}.")


def save_roster(
    actor: Actor,
    roster_id: int | None = None,
    *,
    format_name: str = "",
    name: str | None = None,
    seats: Sequence[str] | None = None,
    models: Mapping[str, str] | None = None,
    is_default: bool | None = None,
) -> SavedRoster:
    """Adds a roster for `format_name`, or changes what is given of one. `models` replaces all its models."""
    _begin_change(actor)
    roster = SavedRoster(format=format_name) if roster_id is None else roster_for(actor, roster_id)
    others = rosters_for(actor).exclude(pk=roster.pk)
    roster.name = _roster_name(roster.name if name is None else name)
    if others.filter(name__iexact=roster.name).exists():
        raise Refused(f"There is already a roster called “{roster.name}”. Choose another name.")
    _seat(actor, roster, roster.seats if seats is None and roster.pk else seats, models)
    if is_default is not None:
        roster.is_default = is_default
    if roster.is_default:
        for former in others.filter(format=roster.format, is_default=True):
            former.is_default = False
            former.save()
            record(actor, "roster.changed", former)
    roster.save()
    record(actor, "roster.added" if roster_id is None else "roster.changed", roster)
    return roster


def delete_roster(actor: Actor, roster_id: int) -> None:
    _begin_change(actor)
    roster = roster_for(actor, roster_id)
    record(actor, "roster.deleted", roster)
    roster.delete()


def _begin_change(actor: Actor) -> None:
    """An agency's changes take turns, so that no roster gains a seat while that seat is being deleted."""
    actor.require("write")
    Organisation.objects.select_for_update(no_key=True).get(pk=actor.organisation_id)


def _seat(
    actor: Actor, roster: SavedRoster, seats: Sequence[str] | None, models: Mapping[str, str] | None
) -> None:
    seating, own_seats = debate_named(roster.format).seating, [own.seat for own in seats_for(actor)]
    if models is None:
        seated = seating.seated(seats, own_seats)
        models = {seat: model for seat, model in roster.seat_models.items() if seat in seated}
    settled = seating.settle(seats, models, own_seats)
    roster.seats, roster.seat_models = settled["roster"], settled["models"]


def _free_seat_name(actor: Actor, seat: OwnSeat, name: str) -> str:
    """Free if no model or person could take it for another seat's, as "media-planner" or "Sceptic"."""
    try:
        name = plain_name(name)
    except ValueError as error:
        raise Refused(f"That will not do for a seat: {error}.") from None
    if not name.isprintable() or re.fullmatch(rf"{OWN_KEY}\d+", name):
        raise Refused(f"{name!r} will not do for a seat. Name it in plain words.")
    taken = [(MEMBER, MEMBER.capitalize())]
    taken += [named for debate in debates().values() for named in debate.seating.names.items()]
    taken += [(other.key, other.name) for other in seats_for(actor).exclude(pk=seat.pk)]
    for key, other in taken:
        if seat_called(name, {key: other}) or seat_called(other, {OWN_KEY: name}):
            raise Refused(f"There is already a seat called {other}. Choose another name.")
    return name


def _roster_name(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_ROSTER_NAME and name.isprintable()):
        raise Refused(f"A roster's name has 1 to {LONGEST_ROSTER_NAME} printable characters.")
    return name
