import json

import pytest
from jsonschema import Draft202012Validator, ValidationError

from exports.files import TYPES
from tests.api.calling import Api
from tests.exports.conftest import LOOK


def test_the_export_fits_the_published_schema(edition):
    from accounts.tenancy import tenant

    schema = Api().get("schema/run/")
    Draft202012Validator.check_schema(schema)
    with tenant(edition.run.organisation_id):
        run = json.loads(TYPES["json"].render(edition, LOOK, "run").content)

    Draft202012Validator(schema).validate(run)
    assert set(run) <= set(schema["properties"])
    run["calls"][0]["output_tokens"] = "many"
    with pytest.raises(ValidationError):
        Draft202012Validator(schema).validate(run)
