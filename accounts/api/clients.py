from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import client_named, clients_for
from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of


class Client(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()


class NewClient(Body):
    name = Text()


class Clients(Endpoint):
    @operation("list_clients", {200: page_of(Client)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's clients, by name."""
        with self.actor.tenant():
            return self.page(clients_for(self.actor), Client().to_representation)

    @operation("add_client", {201: Client}, body=NewClient)
    def post(self, request: Request) -> Response:
        """The client of this name, added if it is new."""
        name = read(NewClient(data=request.data))["name"]
        with self.actor.tenant():
            return Response(Client(client_named(self.actor, name)).data, 201)
