"""The OpenAPI description, and how an endpoint adds itself to it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, Shape
from accounts.api.endpoint import Endpoint
from accounts.api.json_schema import standalone
from accounts.api.pages import Pages

Handler = TypeVar("Handler", bound=Callable[..., Any])

PAGING = (
    OpenApiParameter("cursor", description="From the `next` of the page before."),
    OpenApiParameter(
        "limit",
        {"type": "integer", "minimum": 1},
        description=f"{Pages.page_size} by default. A page never has more than {Pages.max_page_size}.",
    ),
)

FAILURE = inline_serializer(
    "Failure",
    {
        "error": inline_serializer(
            "Error",
            {
                "code": serializers.CharField(),
                "message": serializers.CharField(),
                "fields": serializers.DictField(child=serializers.CharField()),
            },
        )
    },
)


class BearerKey(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class StrictBody(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """What `Body` does: it takes a null for a field left out, and refuses a field that it does not know."""

    target_class = Body
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        for field in self.target.fields.values():
            field.allow_null |= not field.required or self.target.partial
        described = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return {**described, "additionalProperties": False}


def operation(
    name: str, replies: Mapping[Any, Any], *, body: Any = None, parameters: Sequence[Any] = ()
) -> Callable[[Handler], Handler]:
    """The handler's docstring is its description."""
    responses = {**replies, "4XX": FAILURE}
    return extend_schema(operation_id=name, request=body, responses=responses, parameters=list(parameters))


@cache  # one name must stand for one class
def page_of(row: type[Shape]) -> Shape:
    fields = {"results": row(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{row.__name__}Page", fields)  # type: ignore[return-value]


class Schema(Endpoint):
    authentication_classes = ()

    @operation("read_schema", {200: OpenApiTypes.OBJECT})
    def get(self, request: Request) -> Response:
        """This description. It needs no key."""
        return Response(_description())


class RunSchema(Endpoint):
    authentication_classes = ()

    @operation("read_run_schema", {200: OpenApiTypes.OBJECT})
    def get(self, request: Request) -> Response:
        """The JSON Schema of a run, as the API, `--json` and the JSON export give it. It needs no key."""
        return Response(standalone(_description(), "Run"))


@cache
def _description() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
