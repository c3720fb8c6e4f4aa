from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import ApiKey, AuditEntry, RateCount, User
from tests.api.calling import Api
from tests.joining.people import (
    OTHER_PASSWORD,
    browser,
    is_signed_in,
    joined,
    link_for,
    new_address,
    new_ip,
    reset_password,
    sign_in,
)
from tests.web.visiting import words


def test_a_password_that_is_easy_to_guess_is_refused(agency):
    link = link_for(agency.owner, "quillon.vandersloot@example.com")
    easy = ("Obelus-2027!", "passwordpassword", "a" * 100, "123456789012", "quillon.vandersloot")
    easy += ("marketingcampaign1", "Summer2027!!")
    for password in easy:
        assert "easy to guess" in words(browser().post(link, {"password": password}), 400), password
    assert "at least 12" in words(browser().post(link, {"password": "k7#Vq9!xPz2"}), 400)


def test_a_password_is_taken_whole_and_as_it_is(agency):
    email, password = new_address(), "o elétrico sobe a colina devagar e desce até ao rio " * 2 + "Fim"
    joined(link_for(agency.owner, email), password)
    tries = (password, password[:-1], password.lower())
    assert [is_signed_in(sign_in(email, each)) for each in tries] == [True, False, False]


def test_an_inviter_who_made_the_account_cannot_turn_two_factor_on(agency, mailoutbox):
    email = new_address()
    inviter = joined(link_for(agency.owner, email))
    for send in (inviter.get, inviter.post):
        assert "show that this address is yours" in words(send("/accounts/2fa/on/", follow=True))

    reset_password(email, mailoutbox)
    holder = sign_in(email, OTHER_PASSWORD)
    confirm = holder.get("/accounts/2fa/on/").url
    assert (
        holder.post(confirm, {"password": OTHER_PASSWORD}, follow=True).request["PATH_INFO"].endswith("/on/")
    )


def test_the_operators_link_is_in_the_history_of_each_agency_that_it_opens(agency, rival, obelus):
    user = User.objects.get(pk=agency.planner.user_id)
    browser(agency.planner).post(link_for(rival.owner, user.email))
    obelus("login", user.email, "--reset", as_agency=False)
    for each in (agency, rival):
        with each.owner.tenant():
            entries = AuditEntry.objects.filter(door="operator", subject_name=user.email).order_by("pk")
            assert [e.action for e in entries] == ["member.credentials_cleared", "member.sign_in_link_issued"]


def test_an_api_key_expires_and_cannot_make_one_that_outlasts_it(agency, obelus):
    api = Api(key=obelus("key", "--days", 2).out.strip())
    made = api.post("keys/", {"name": "Renewed", "days": 365}, 201)
    with agency.owner.tenant():
        [end] = set(ApiKey.objects.values_list("expires_at", flat=True))
        assert timedelta(days=1) < end - timezone.now() < timedelta(days=2)
        ApiKey.objects.update(expires_at=timezone.now())
    assert "expired" in Api(key=made["key"]).get("clients/", 401)["message"]
    assert "Expired" in words(browser(agency.owner).get("/settings/keys/"))


@pytest.mark.parametrize("days", [0, 366])
def test_no_api_key_lasts_for_ever(obelus, days):
    assert "1 to 365 days" in obelus("key", "--days", days, status=2).err


def test_bad_keys_are_counted_by_the_address_that_the_proxy_saw(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, seen = 1, new_ip()
    Api(key="wrong").get("clients/", 401, headers={"X-Forwarded-For": f"{new_ip()}, {seen}"})
    assert RateCount.objects.get(caller=f"address {seen}").count == 1
