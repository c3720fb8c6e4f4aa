from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import client_for, client_named, clients_for, rename_client
from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from accounts.branding.guidance import guidance_for, set_guidance


class Client(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()


class NewClient(Body):
    name = Text()


class ClientInFull(Client):
    notes = serializers.CharField(help_text="On their brand. Every run for them reads these.")
    banned_phrases = serializers.ListField(child=serializers.CharField())


class ClientChange(Body):
    name = Text(required=False)
    notes = Text(required=False)
    banned_phrases = serializers.ListField(child=Text(), required=False, help_text="The whole list.")


class Clients(Endpoint):
    @operation("list_clients", {200: page_of(Client)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The agency's clients, by name."""
        with self.actor.tenant():
            return self.page(clients_for(self.actor), Client().to_representation)

    @operation("add_client", {201: Client}, body=NewClient)
    def post(self, request: Request) -> Response:
        """The client of this name, added if it is new."""
        self.actor.require("write")
        name = read(NewClient(data=request.data))["name"]
        with self.actor.tenant():
            return Response(Client(client_named(self.actor, name)).data, 201)


class OneClient(Endpoint):
    @operation("read_client", {200: ClientInFull})
    def get(self, request: Request, client_id: UUID) -> Response:
        """A client, with its brand notes and banned phrases."""
        with self.actor.tenant():
            client, guidance = client_for(self.actor, client_id), guidance_for(self.actor, client_id)
        return Response(ClientInFull(vars(guidance) | vars(client)).data)

    @operation("change_client", {200: ClientInFull}, body=ClientChange)
    def patch(self, request: Request, client_id: UUID) -> Response:
        """Runs that have started keep the notes and phrases that they started with."""
        with self.actor.tenant():
            client_for(self.actor, client_id)
            self.actor.require("write")
            asked = read(ClientChange(data=request.data))
            if "name" in asked:
                rename_client(self.actor, client_id, asked.pop("name"))
            set_guidance(self.actor, client_id, **asked)
        return self.get(request, client_id)
