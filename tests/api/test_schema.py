from django.core.management import call_command
from drf_spectacular.validation import validate_schema

from tests.api.calling import ROOT, Api
from tests.api.table import CALLS, PUBLIC


def test_the_schema_is_valid_public_and_whole():
    schema = Api().get("schema/")

    validate_schema(schema)
    assert sum(map(len, schema["paths"].values())) == len({(c.method, c.route) for c in CALLS} | PUBLIC)
    assert schema["paths"][f"{ROOT}runs/"]["post"]["security"] == [{"key": []}]


def test_the_generator_has_to_guess_at_nothing(tmp_path, capsys):
    call_command("spectacular", "--fail-on-warn", "--file", tmp_path / "schema.yaml", skip_checks=True)

    assert capsys.readouterr().err == ""
