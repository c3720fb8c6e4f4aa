"""People, their browsers and their phones."""

import re
import time
from base64 import b32decode
from ipaddress import IPv4Address
from uuid import uuid4

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from accounts.joining.addresses import prove_address
from accounts.joining.invitations import invite
from accounts.models import User
from tests.web.visiting import visitor, words

PASSWORD = "tram up the hill"
OTHER_PASSWORD = "ferry down the river"


def new_address():
    return f"{uuid4().hex}@example.com"


def new_ip():
    return str(IPv4Address(uuid4().bytes[:4]))


def browser(actor=None):
    """Each claims an address of its own, so that one test's attempts do not count against another's."""
    return visitor(actor, REMOTE_ADDR=new_ip())


def with_password(actor):
    user = User.objects.get(pk=actor.user_id)
    prove_address(user)
    user.set_password(PASSWORD)
    user.save()
    return user.email


def sign_in(email, password=PASSWORD, client=None):
    client = client or browser()
    client.answer = client.post("/sign-in/", {"login": email, "password": password})
    return client


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200


def link_for(actor, email, role="member", **terms):
    with actor.tenant():
        return invite(actor, email, role, site="", **terms)[1]


def joined(link, password=PASSWORD):
    client = browser()
    assert client.post(link, {"password": password}).status_code == 302
    return client


def link_in(mail):
    return re.search(r"/accounts/\S+", mail.body)[0]


def reset_password(email, outbox, password=OTHER_PASSWORD):
    client = browser()
    client.post("/accounts/password/reset/", {"email": email})
    form = client.get(link_in(outbox[-1])).url
    assert client.post(form, {"password1": password, "password2": password}).status_code == 302


def code_from(secret):
    return TOTP(b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def turn_on_two_factor(client):
    """The app's secret, and the recovery codes."""
    if client.get("/accounts/2fa/on/").status_code == 302:
        client.post("/accounts/confirm/", {"password": PASSWORD})
    secret = re.search(r"[A-Z2-7]{32}", words(client.get("/accounts/2fa/on/")))[0]
    codes = words(client.post("/accounts/2fa/on/", {"code": code_from(secret)}, follow=True))
    return secret, re.findall(r"\b\d{8}\b", codes.partition("Your recovery codes")[2])
