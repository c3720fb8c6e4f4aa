from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField, UUIDField
from rest_framework.utils.urls import replace_query_param

from accounts.api.bodies import Shape, read
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation, page_of
from dashboard.search.finding import Hit, search


class SearchQuery(Shape):
    q = CharField(help_text="Every word must be there. One of three letters or more also finds longer words.")
    page = IntegerField(default=1)


class SearchHit(Shape):
    kind = ChoiceField(["brief", "run", "document"], help_text="A run is a document once it has delivered.")
    title = CharField()
    brief = UUIDField()
    run = UUIDField(allow_null=True)
    section = CharField(help_text="Where in the document the excerpt is.")
    excerpt = inline_serializer("Piece", {"text": CharField(), "is_match": BooleanField()}, many=True)
    url = CharField(help_text="Its page in the web app.")


class Search(Endpoint):
    @operation("search", {200: page_of(SearchHit)}, parameters=[SearchQuery])
    def get(self, request: Request) -> Response:
        """Briefs, runs and documents: matches in a title first, then the newest. Excerpts are plain text."""
        self.actor.require("read")
        asked = read(SearchQuery(data=request.query_params))
        with self.actor.tenant():
            hits, has_more = search(self.actor, asked["q"], asked["page"])
        following = replace_query_param(request.build_absolute_uri(), "page", asked["page"] + 1)
        results = [_shown(hit, request) for hit in hits]
        return Response({"results": results, "next": following if has_more else None})


def _shown(hit: Hit, request: Request) -> dict[str, Any]:
    return {
        "kind": hit.kind,
        "title": hit.brief.title,
        "brief": hit.brief.id,
        "run": hit.run and hit.run.id,
        "section": hit.section,
        "excerpt": [piece._asdict() for piece in hit.excerpt],
        "url": request.build_absolute_uri(hit.address),
    }
