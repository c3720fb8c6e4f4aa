from django.core.management import call_command
from drf_spectacular.validation import validate_schema

from config.api_urls import urlpatterns
from tests.api.calling import ROOT, Api


def test_the_schema_is_valid_public_and_whole():
    schema = Api().get("schema/")

    validate_schema(schema)
    served = [set(pattern.callback.cls().allowed_methods) - {"OPTIONS"} for pattern in urlpatterns]
    assert sum(map(len, schema["paths"].values())) == sum(map(len, served))
    assert schema["paths"][f"{ROOT}runs/"]["post"]["security"] == [{"key": []}]


def test_the_generator_has_to_guess_at_nothing(tmp_path, capsys):
    call_command("spectacular", "--fail-on-warn", "--file", tmp_path / "schema.yaml", skip_checks=True)

    assert capsys.readouterr().err == ""
