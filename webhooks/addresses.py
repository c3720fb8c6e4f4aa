"""Where a tenant's URL may lead: the public internet, and any network that the operator has opened."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2
from django.conf import settings

from accounts.errors import Refused
from webhooks.models import LONGEST_URL

Address = IPv4Address | IPv6Address

# Inside these, an IPv6 address stands for an IPv4 one, which may be private.
WRAPS_IPV4 = tuple(map(ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/32", "2001::/32", "2002::/16")))


def read_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text.strip())
        is_whole = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16
    except (httpx2.InvalidURL, UnicodeError):
        is_whole = False
    if is_whole and len(str(url)) > LONGEST_URL:
        raise Refused(f"A webhook's address has at most {LONGEST_URL:,} characters.")
    if not is_whole or url.userinfo:
        raise Refused("Give the webhook's address as https://HOST/PATH, with no name or password in it.")
    return url


def address_for(url: httpx2.URL) -> Address:
    """The address to connect to. The caller must use this very one, since a second lookup could differ."""
    addresses = resolve(url.raw_host.decode())
    outside = [address for address in addresses if not _is_opened(address)]
    if not all(map(_is_public, outside)):
        raise Refused(f"{url.host} leads to a private address, which webhooks may not reach.")
    if outside and url.scheme != "https":
        raise Refused("A webhook on the internet must use https.")
    return min(addresses, key=lambda address: address.version)


def resolve(host: str) -> list[Address]:
    try:
        return [ip_address(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        raise Refused(f"No address was found for {host}.") from None


def _is_public(address: Address) -> bool:
    is_special = address.is_multicast or address.is_reserved or getattr(address, "is_site_local", False)
    return address.is_global and not is_special and not any(address in network for network in WRAPS_IPV4)


def _is_opened(address: Address) -> bool:
    return any(address in network for network in settings.OBELUS_WEBHOOK_NETWORKS)
