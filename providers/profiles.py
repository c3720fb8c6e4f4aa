"""Which model plays which role."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from providers.access import OPERATOR, Access
from providers.endpoints import KEY_VARIABLES, URL_VARIABLES, ProfileError, setting, simulator_pace
from providers.traits import catalogue
from providers.types import ROLES, Model, Role, Vendor

__all__ = ["ECONOMY", "PROFILES", "STANDARD", "Profile", "ProfileError", "choose_profile"]

STANDARD, ECONOMY = "standard", "economy"
PROFILES = {
    STANDARD: "Strong models in every seat.",
    ECONOMY: "Smaller models in routine seats, and a strong one for the decision.",
}

HOW_TO_CONFIGURE = (
    "Set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, or name a model of your own with "
    "OBELUS_LOCAL_URL and OBELUS_MODELS=local:NAME."
)


@dataclass(frozen=True)
class Profile:
    models: dict[Role, Model]
    built_in_simulator: bool = False
    seats: dict[str, Model] = field(default_factory=dict)  # those that do not take their role's model
    name: str = STANDARD

    def named(self, name: str, anchor: Role, gates: Mapping[str, Role] | None = None) -> Self:
        """`anchor` is the role that decides, and `gates` are seats that keep their role's usual model.

        A model that somebody chose over the default is left alone.
        """
        if name not in PROFILES:
            raise ProfileError(f"There is no profile {name!r}. Choose from: {', '.join(PROFILES)}.")
        routine = [role for role in self.models if role != anchor and name == ECONOMY]
        smaller = {role: _smaller(self.models[role], role) for role in routine}
        models = self.models | smaller
        kept = {seat: self.models[r] for seat, r in (gates or {}).items() if models[r] != self.models[r]}
        return replace(self, name=name, models=models, seats=kept | self.seats)

    def seating(self, models: Mapping[str, str]) -> Self:
        return replace(self, seats={seat: Model.parse(model) for seat, model in models.items()})

    def require_settings(self, env: Mapping[str, str], access: Access = OPERATOR) -> None:
        """Raises ProfileError now, and not after half a debate has been paid for."""
        for model in () if self.built_in_simulator else (*self.models.values(), *self.seats.values()):
            access.endpoint(model, env)

    def to_json(self) -> dict[str, Any]:
        """A value for a JSON column. It names models only: never a key or an address."""
        models = {role: str(model) for role, model in self.models.items()}
        seats = {seat: str(model) for seat, model in self.seats.items()}
        named = {} if self.name == STANDARD else {"name": self.name}
        return {"models": models, "seats": seats, "built_in_simulator": self.built_in_simulator, **named}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        models = {role: Model.parse(data["models"][role]) for role in ROLES}
        return cls(models, data["built_in_simulator"], name=data.get("name", STANDARD)).seating(data["seats"])


def choose_profile(
    env: Mapping[str, str], *, production: bool, chosen: Mapping[Role, Model] | None = None
) -> Profile:
    """What an agency has `chosen` comes before OBELUS_MODELS, and that before the defaults."""
    vendors: list[Vendor] = list(catalogue()["roles"])
    with_keys = [vendor for vendor in vendors if setting(env, KEY_VARIABLES[vendor])]
    models = _default_models(with_keys) | _chosen_models(setting(env, "OBELUS_MODELS")) | dict(chosen or {})
    if not models:
        # Half a configuration is a mistake to point out, not a wish to be simulated.
        for variable in URL_VARIABLES.values():
            if setting(env, variable):
                raise ProfileError(f"{variable} is set, but no key or model is. {HOW_TO_CONFIGURE}")
        if production:
            raise ProfileError(f"No model is configured, and production never simulates. {HOW_TO_CONFIGURE}")
        simulator_pace(env)
        return Profile(_default_models(vendors), built_in_simulator=True)
    if unfilled := [role for role in ROLES if role not in models]:
        raise ProfileError(
            f"OBELUS_MODELS names no model for {', '.join(unfilled)}. Name one, or set a vendor's key."
        )
    profile = Profile(models)
    profile.require_settings(env)
    return profile


def _default_models(vendors: list[Vendor]) -> dict[Role, Model]:
    if not vendors:
        return {}
    main, rival = vendors[0], vendors[:2][-1]
    cast = {role: rival if role == "adversary" else main for role in ROLES}
    return {role: Model(vendor, catalogue()["roles"][vendor][role]) for role, vendor in cast.items()}


def _smaller(model: Model, role: Role) -> Model:
    usual, smaller = (catalogue()[table].get(model.vendor, {}).get(role) for table in ("roles", "economy"))
    return Model(model.vendor, smaller) if smaller and model.name == usual else model


def _chosen_models(text: str) -> dict[Role, Model]:
    """Read OBELUS_MODELS: ROLE=MODEL pairs, and a bare MODEL for every role that no pair names."""
    for_all: dict[Role, Model] = {}
    by_role: dict[Role, Model] = {}
    for entry in filter(str.strip, text.split(",")):
        role, _, name = (part.strip() for part in entry.rpartition("="))
        try:
            model = Model.parse(name)
        except ValueError as error:
            raise ProfileError(f"In OBELUS_MODELS, {error}") from None
        if role in ROLES:
            by_role[role] = model
        elif role:
            raise ProfileError(f"In OBELUS_MODELS, {role!r} is not a role. Use one of {', '.join(ROLES)}.")
        elif for_all:
            raise ProfileError(
                "OBELUS_MODELS names two models for every role. Write ROLE=MODEL for one of them."
            )
        else:
            for_all = dict.fromkeys(ROLES, model)
    return for_all | by_role
