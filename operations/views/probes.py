"""What a load balancer, an orchestrator and Prometheus ask."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from config.schema import applied_migrations, known_migrations
from operations.metrics import exposition


def _probe(trouble: Callable[[], str]) -> Callable[[HttpRequest], HttpResponse]:
    @require_safe
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            found = trouble()
        except DatabaseError:
            found = "The database does not answer."
        status = HTTPStatus.SERVICE_UNAVAILABLE if found else HTTPStatus.OK
        return HttpResponse(f"{found or 'ok'}\n", content_type="text/plain", status=status)

    return answer


@_probe
def alive() -> str:
    return ""


@_probe
def healthy() -> str:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return ""


@_probe
def ready() -> str:
    return "The database needs migrating." if known_migrations() - applied_migrations(connection) else ""


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.OBELUS_METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.OBELUS_METRICS_TOKEN}"):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_LATEST)
