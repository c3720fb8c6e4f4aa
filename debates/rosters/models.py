from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from accounts.tenant_model import TenantModel
from debates.seating import LONGEST_MODEL
from debates.seats import LONGEST_NAME, Seat

OWN_KEY = "own_"
LONGEST_ROSTER_NAME = 60  # it has to fit on a button


class OwnSeat(TenantModel):
    name = models.CharField(max_length=LONGEST_NAME)
    mandate = models.TextField()
    model = models.CharField(max_length=LONGEST_MODEL, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint("organisation", Lower("name"), name="own_seat_name_once"),)

    @property
    def key(self) -> str:
        return f"{OWN_KEY}{self.pk}"

    @property
    def seat(self) -> Seat:
        return Seat(self.key, self.name, mandate=self.mandate)


class SavedRoster(TenantModel):
    """Seats are held by key, so one that is renamed keeps its place."""

    name = models.CharField(max_length=LONGEST_ROSTER_NAME)
    format = models.CharField(max_length=30)
    seats = models.JSONField(default=list)
    seat_models = models.JSONField(default=dict)
    is_default = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint("organisation", Lower("name"), name="roster_name_once"),
            models.UniqueConstraint(
                fields=["organisation", "format"], condition=Q(is_default=True), name="one_default_roster"
            ),
        )
