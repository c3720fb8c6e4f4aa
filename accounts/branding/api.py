from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import rename_agency
from accounts.api.bodies import Body, ExactJSONParser, Shape, Text, read
from accounts.api.endpoint import Endpoint
from accounts.api.files import FileOrBase64, from_base64
from accounts.api.openapi import operation
from accounts.branding.brands import brand_of, logo_of, remove_logo, set_colours, set_logo
from accounts.branding.files import KINDS, brand_files, kind_named, remove_brand_file, set_brand_file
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
        return from_base64(image)


class BrandFile(Shape):
    kind = serializers.CharField(help_text=f"One of: {', '.join(KINDS)}.")
    name = serializers.CharField()
    size_bytes = serializers.IntegerField()
    sha256 = serializers.CharField()


class BrandFiles(Shape):
    results = BrandFile(many=True)


class NewBrandFile(Body):
    file = FileOrBase64(help_text="Multipart, or in JSON its bytes in base64.")
    name = Text(required=False, help_text="By default, the uploaded file's.")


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


class Files(Endpoint):
    @operation("list_brand_files", {200: BrandFiles})
    def get(self, request: Request) -> Response:
        """The files that the agency's exports are made with."""
        with self.actor.tenant():
            return Response(BrandFiles({"results": brand_files(self.actor)}).data)


class OneFile(Endpoint):
    parser_classes = (ExactJSONParser, MultiPartParser)

    @operation("set_brand_file", {200: BrandFile}, body=NewBrandFile)
    def put(self, request: Request, kind: str) -> Response:
        """Replaces the agency's file of this kind."""
        self.actor.require("manage")
        largest = kind_named(kind).largest_bytes
        sent = read(NewBrandFile(data=request.data))
        name, content = sent.get("name", sent["file"].name), sent["file"].read(largest + 1)
        with self.actor.tenant():
            return Response(BrandFile(set_brand_file(self.actor, kind, name, content)).data)

    @operation("remove_brand_file", {204: None})
    def delete(self, request: Request, kind: str) -> Response:
        """Exports are then made without it."""
        with self.actor.tenant():
            remove_brand_file(self.actor, kind)
        return Response(status=204)
