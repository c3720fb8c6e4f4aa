"""Whose keys a call may be sent with: an agency's own, and the operator's if the operator allows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from providers.endpoints import KEY_VARIABLES, URL_VARIABLES, Endpoint, ProfileError, find_endpoint
from providers.failures import AGENCY_SETTINGS, VENDOR_NAMES
from providers.types import Model, Vendor

OPERATORS_OWN = {*KEY_VARIABLES.values(), *URL_VARIABLES.values(), "OBELUS_MODELS"}


@dataclass(frozen=True)
class Access:
    """It holds no address: where a key is sent is for the operator's environment alone to say."""

    may_use_operator_keys: bool
    own_keys: tuple[tuple[Vendor, str], ...] = field(default=(), repr=False)

    def settings(self, env: Mapping[str, str]) -> Mapping[str, str]:
        """The environment as this agency may use it."""
        # An address is withheld too, since a server of the operator's may need no key.
        withheld = set() if self.may_use_operator_keys else OPERATORS_OWN
        withheld = withheld - {URL_VARIABLES[vendor] for vendor, _ in self.own_keys}
        allowed = {name: value for name, value in env.items() if name not in withheld}
        return allowed | {KEY_VARIABLES[vendor]: key for vendor, key in self.own_keys}

    def endpoint(self, model: Model, env: Mapping[str, str]) -> Endpoint:
        is_own = model.vendor in dict(self.own_keys)
        if not is_own and not self.may_use_operator_keys:
            if model.vendor == "local":
                raise ProfileError(f"{model} is on the operator's server, which this agency may not use.")
            raise ProfileError(
                f"{model} needs a key for {VENDOR_NAMES[model.vendor]}. Add one in {AGENCY_SETTINGS}."
            )
        return replace(find_endpoint(model, self.settings(env)), has_agency_key=is_own)


OPERATOR = Access(may_use_operator_keys=True)
NO_KEYS = Access(may_use_operator_keys=False)
