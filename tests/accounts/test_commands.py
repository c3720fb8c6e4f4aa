from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.errors import NotFound
from accounts.keys import actor_for_key
from accounts.models import SignInLink, User
from accounts.sign_in import redeem


def token_in(output):
    return output.out.strip().rstrip("/").rpartition("/")[2]


def test_a_new_agency_has_an_owner_and_a_working_key(obelus):
    name = f"Tejo {uuid4().hex}"
    made = obelus("agency", name, "--owner", "Ana@Example.com", "--json", as_agency=False).json
    actor = actor_for_key(made["api_key"])
    assert (str(actor.organisation_id), actor.role) == (made["id"], "owner")
    assert User.objects.get(pk=actor.user_id).email == "ana@example.com"
    assert obelus("runs", "--json", "--agency", name.upper(), as_agency=False).json == []


def test_a_key_is_no_good_under_another_agency(obelus, agency, rival):
    key = obelus("key").out.strip()
    assert actor_for_key(key).organisation_id == agency.id
    assert actor_for_key(key.replace(agency.id.hex, rival.id.hex)) is None
    assert actor_for_key(key[:-1]) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("agency", "Tejo", "--owner", "not-an-address"), "not an email address"),
        (("agency", " ", "--owner", "ana@example.com"), "A name needs"),
        (("runs", "--agency", "Nobody & Co"), "no agency 'Nobody & Co'"),
        (("login", "stranger@example.com"), "Nobody has the address"),
    ],
)
def test_bad_input_names_its_cause(obelus, arguments, cause):
    assert cause in obelus(*arguments, status=2, as_agency=False).err


def test_a_sign_in_link_works_once(obelus):
    token = token_in(obelus("login", as_agency=False))
    assert redeem(token).email == "owner@localhost"
    with pytest.raises(NotFound):
        redeem(token)


def test_a_sign_in_link_expires(obelus):
    token = token_in(obelus("login", as_agency=False))
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    with pytest.raises(NotFound):
        redeem(token)
