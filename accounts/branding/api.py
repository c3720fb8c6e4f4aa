from base64 import b64decode

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import rename_agency
from accounts.api.bodies import Body, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from accounts.branding.brands import brand_of, logo_of, remove_logo, set_colours, set_logo
from accounts.branding.logos import LARGEST_MEGABYTES


class Brand(Shape):
    name = serializers.CharField(help_text="The agency's.")
    colour = serializers.CharField()
    accent = serializers.CharField()
    has_logo = serializers.BooleanField()


class BrandChange(Body):
    name = Text(required=False)
    colour = Text(required=False, help_text="Such as #1f5a78.")
    accent = Text(required=False)


class NewLogo(Body):
    image = Text(help_text=f"A PNG, JPEG or WebP of up to {LARGEST_MEGABYTES} MB, in base64.")

    def validate_image(self, image: str) -> bytes:
        try:
            return b64decode("".join(image.split()), validate=True)
        except ValueError:
            raise serializers.ValidationError("This must be the file's bytes in base64.") from None


class BrandEndpoint(Endpoint):
    def brand(self) -> Response:
        return Response(Brand(brand_of(self.actor.organisation_id)).data)


class AgencyBrand(BrandEndpoint):
    @operation("read_brand", {200: Brand})
    def get(self, request: Request) -> Response:
        """The agency's name and colours."""
        self.actor.require("read")
        return self.brand()

    @operation("change_brand", {200: Brand}, body=BrandChange)
    def patch(self, request: Request) -> Response:
        """Renames the agency, or changes its colours."""
        self.actor.require("manage")
        asked = read(BrandChange(data=request.data))
        with self.actor.tenant():
            if "name" in asked:
                rename_agency(self.actor, asked.pop("name"))
            set_colours(self.actor, **asked)
        return self.brand()


class Logo(BrandEndpoint):
    @operation("read_logo", {(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """The agency's logo, as a PNG."""
        self.actor.require("read")
        return HttpResponse(logo_of(self.actor.organisation_id), content_type="image/png")

    @operation("set_logo", {200: Brand}, body=NewLogo)
    def put(self, request: Request) -> Response:
        """Replaces the logo."""
        self.actor.require("manage")
        image = read(NewLogo(data=request.data))["image"]
        with self.actor.tenant():
            set_logo(self.actor, image)
        return self.brand()

    @operation("remove_logo", {204: None})
    def delete(self, request: Request) -> Response:
        """The agency's name then stands in its place."""
        with self.actor.tenant():
            remove_logo(self.actor)
        return Response(status=204)
