"""A file in a request's body."""

from base64 import b64decode
from contextlib import suppress
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


@extend_schema_field(OpenApiTypes.BINARY)
class FileOrBase64(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> UploadedFile[bytes]:
        return data if isinstance(data, UploadedFile) else SimpleUploadedFile("file", from_base64(data))


def from_base64(text: object) -> bytes:
    with suppress(ValueError):
        if isinstance(text, str):
            return b64decode("".join(text.split()), validate=True)
    raise serializers.ValidationError("This must be the file's bytes in base64.")
