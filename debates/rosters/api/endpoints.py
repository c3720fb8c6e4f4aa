from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from debates.rosters.actions import (
    delete_roster,
    delete_seat,
    roster_for,
    rosters_for,
    save_roster,
    save_seat,
    seat_for,
    seats_for,
)
from debates.rosters.api.shapes import NewRoster, NewSeat, Roster, RosterChange, Seat, SeatChange


class Seats(Endpoint):
    @operation("list_seats", {200: page_of(Seat)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's own seats, by name."""
        with self.actor.tenant():
            return self.page(seats_for(self.actor), Seat().to_representation)

    @operation("add_seat", {201: Seat}, body=NewSeat)
    def post(self, request: Request) -> Response:
        """A seat that any format which takes guests can then seat."""
        with self.actor.tenant():
            self.actor.require("write")
            return Response(Seat(save_seat(self.actor, **read(NewSeat(data=request.data)))).data, 201)


class OneSeat(Endpoint):
    @operation("read_seat", {200: Seat})
    def get(self, request: Request, seat_id: int) -> Response:
        """One of the agency's own seats."""
        with self.actor.tenant():
            return Response(Seat(seat_for(self.actor, seat_id)).data)

    @operation("change_seat", {200: Seat}, body=SeatChange)
    def patch(self, request: Request, seat_id: int) -> Response:
        """Changes what is given. Runs that have started keep the seat as it was."""
        with self.actor.tenant():
            seat = seat_for(self.actor, seat_id)
            self.actor.require("write")
            return Response(Seat(save_seat(self.actor, seat.pk, **read(SeatChange(data=request.data)))).data)

    @operation("delete_seat", {204: None})
    def delete(self, request: Request, seat_id: int) -> Response:
        """Refused while a saved roster seats it. Runs that have started keep it."""
        with self.actor.tenant():
            delete_seat(self.actor, seat_id)
        return Response(status=204)


class Rosters(Endpoint):
    @operation("list_rosters", {200: page_of(Roster)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's saved rosters, by name."""
        with self.actor.tenant():
            return self.page(rosters_for(self.actor), Roster().to_representation)

    @operation("add_roster", {201: Roster}, body=NewRoster)
    def post(self, request: Request) -> Response:
        """Without `seats`, it seats the format's usual panel."""
        with self.actor.tenant():
            self.actor.require("write")
            return Response(Roster(save_roster(self.actor, **read(NewRoster(data=request.data)))).data, 201)


class OneRoster(Endpoint):
    @operation("read_roster", {200: Roster})
    def get(self, request: Request, roster_id: int) -> Response:
        """One saved roster."""
        with self.actor.tenant():
            return Response(Roster(roster_for(self.actor, roster_id)).data)

    @operation("change_roster", {200: Roster}, body=RosterChange)
    def patch(self, request: Request, roster_id: int) -> Response:
        """Changes what is given. Runs that have started keep their seats and models."""
        with self.actor.tenant():
            roster = roster_for(self.actor, roster_id)
            self.actor.require("write")
            changes = read(RosterChange(data=request.data))
            return Response(Roster(save_roster(self.actor, roster.pk, **changes)).data)

    @operation("delete_roster", {204: None})
    def delete(self, request: Request, roster_id: int) -> Response:
        """Runs that have started keep their seats and models."""
        with self.actor.tenant():
            delete_roster(self.actor, roster_id)
        return Response(status=204)
