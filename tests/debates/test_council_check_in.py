"""The kill date: the reminder, and the real figures through each door."""

import random
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone
from django_q.brokers import get_broker
from django_q.models import OrmQ, Schedule
from django_q.scheduler import scheduler
from django_q.signing import SignedPackage

from accounts.agencies import client_named
from accounts.models import AuditEntry, Member, User
from accounts.people.members import change_member
from debates.council.kill_criteria import Actuals, Criteria, weigh
from debates.council.reminders import remind
from tests.api.calling import Api, schema
from tests.debates.councils import LEAN, as_json, edit, hold
from tests.web.visiting import visitor, words

CRITERIA = Criteria("EUR", Decimal(50), Decimal("1.5"))
FIGURES = {"spend": "EUR 10k", "revenue": "20,000", "conversions": "250"}


@pytest.fixture
def run(agency, simulator):
    edit(simulator, "propose.strategist", cpa_ceiling=50, mer_floor=1.5)
    return hold(agency, LEAN)


@pytest.fixture
def go_to(run, monkeypatch, settings):
    """Sets the clock to so many days after the kill date."""
    settings.SESSION_COOKIE_AGE = settings.OBELUS_SESSION_SECONDS = 999 * 24 * settings.HOUR
    kill_on = date.fromisoformat(run["result"]["card"]["kill"]["date"])
    noon = timezone.make_aware(datetime.combine(kill_on, time(12)))
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: noon + timedelta(days))


def work_the_schedule(run):
    """What the workers' scheduler and a worker would do, for this run alone."""
    before = list(OrmQ.objects.values_list("pk", flat=True))
    scheduler(get_broker())
    queued = OrmQ.objects.exclude(pk__in=before)
    tasks = [SignedPackage.loads(row.payload) for row in queued]
    queued.delete()
    for task in (task for task in tasks if run["id"] in task["args"]):
        assert task["func"] == f"{remind.__module__}.remind"
        remind(*task["args"])


def address_of(actor):
    return User.objects.get(pk=actor.user_id).email


@pytest.mark.parametrize(
    ("spend", "revenue", "conversions", "carries_on", "reason"),
    [
        ("5000", "7500", 100, True, "The CPA is EUR 50, within the ceiling of EUR 50."),
        ("5000.01", "9000", 100, False, "The CPA is EUR 50.01, above"),
        ("5000", "7499.99", 200, False, "The MER is 1.49x, below the floor of 1.5x."),
        ("5000", "9000", 0, False, "EUR 5,000 has bought no conversion"),
        ("0", "9000", 10, False, "Nothing has been spent"),
    ],
)
def test_code_says_continue_or_pause_and_why(spend, revenue, conversions, carries_on, reason):
    advice, reasons = weigh(Actuals(Decimal(spend), Decimal(revenue), conversions), CRITERIA)
    assert advice is carries_on
    assert reason in " ".join(reasons)


def test_the_advice_is_right_at_any_size():
    dice = random.Random(4)
    for _ in range(500):
        spend, revenue = (Decimal(dice.randrange(1, 1000)).scaleb(dice.randrange(-9, 16)) for _ in range(2))
        conversions = dice.randrange(10 ** dice.randrange(1, 18))
        expected = spend <= 50 * conversions and revenue * 2 >= spend * 3
        assert weigh(Actuals(spend, revenue, conversions), CRITERIA)[0] is expected


def test_each_door_checks_in_and_the_run_keeps_who_did(agency, run, obelus):
    page, planner = f"/runs/{run['id']}/check-in/", visitor(agency.planner)
    assert "above EUR 50 or the MER is below 1.5x" in words(planner.get(page))
    assert "Continue The CPA is EUR 40" in words(planner.post(page, FIGURES, follow=True))
    assert "the plan's currency, EUR" in words(planner.post(page, FIGURES | {"spend": "USD 900"}), 400)

    api, path = Api(agency.planner), f"runs/{run['id']}/check-ins/"
    entered = api.post(path, {"spend": 900.5, "revenue": 0, "conversions": 0}, 201)
    assert (entered["advice"], entered["cpa"], entered["mer"], entered["early"]) == ("pause", None, 0, True)
    for bad in (
        {"revenue": "£5"},
        {"spend": -1},
        {"conversions": 2.5},
        {"conversions": "many"},
        {"spend": 1e30},
    ):
        api.post(path, FIGURES | bad, 400)

    said = obelus("checkin", run["id"], "--spend", "0", "--revenue", "0", "--conversions", "0").out
    assert said.startswith("Pause. Nothing has been spent")

    kept = api.get(f"runs/{run['id']}/")["check_ins"]
    assert "check_ins" in schema()["components"]["schemas"]["Run"]["properties"]
    assert [entry["advice"] for entry in kept] == ["continue", "pause", "pause"]
    assert kept[1] == entered
    assert [entry["author"] for entry in kept[::2]] == [
        address_of(agency.planner),
        address_of(agency.founder),
    ]
    with agency.planner.tenant():
        audited = AuditEntry.objects.filter(action="council.checked_in").order_by("pk")
        assert [entry.door for entry in audited] == ["web", "api", "cli"]


def test_who_may_check_in(agency, rival, run):
    page, path = f"/runs/{run['id']}/check-in/", f"runs/{run['id']}/check-ins/"
    for actor, reads, writes in (
        (agency.viewer, 200, 403),
        (agency.client_user, 403, 403),
        (rival.owner, 404, 404),
    ):
        assert visitor(actor).get(page).status_code == reads
        assert visitor(actor).post(page, FIGURES).status_code == writes
        Api(actor).post(path, FIGURES, writes)
    assert visitor().get(page).status_code == 302
    Api().post(path, FIGURES, 401)
    assert as_json(agency, run["id"])["check_ins"] == []


def test_a_no_go_has_no_check_in_and_no_reminder(agency, simulator):
    edit(simulator, "ruling.*", proposal="none")
    run = hold(agency, LEAN)
    assert "NO-GO" in Api(agency.planner).post(f"runs/{run['id']}/check-ins/", FIGURES, 400)["message"]
    assert "There is no campaign" in words(visitor(agency.planner).get(f"/runs/{run['id']}/check-in/"))
    assert not Schedule.objects.filter(args__contains=run["id"]).exists()


def test_the_owner_is_reminded_once_even_after_an_outage(agency, run, go_to, mailoutbox, settings):
    def is_due_for(actor):
        return "Check-in due" in words(visitor(actor).get("/"))

    page = f"/runs/{run['id']}/check-in/"
    go_to(-1)
    work_the_schedule(run)
    visitor(agency.planner).post(page, FIGURES)  # an early reading does not stand in for the real one
    assert (mailoutbox, is_due_for(agency.planner)) == ([], False)

    go_to(3)
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, f"{__name__}.MailIsDown"
    with pytest.raises(ConnectionError):
        work_the_schedule(run)
    settings.EMAIL_BACKEND = working
    work_the_schedule(run)
    remind(str(agency.id), run["id"])  # a task that was queued twice
    (mail,) = mailoutbox
    assert mail.to == [address_of(agency.planner)]
    assert "above EUR 50" in mail.body
    assert not Schedule.objects.filter(args__contains=run["id"]).exists()

    assert (is_due_for(agency.planner), is_due_for(agency.owner)) == (True, True)
    visitor(agency.owner).post(page, FIGURES)
    assert not is_due_for(agency.planner)


def test_the_agencys_owners_are_reminded_in_place_of_someone_who_has_left(agency, run, go_to, mailoutbox):
    with agency.owner.tenant():
        Member.objects.filter(pk=agency.planner.member_id).delete()
    go_to(0)
    work_the_schedule(run)
    assert set(mailoutbox[0].to) == {address_of(agency.founder), address_of(agency.owner)}


def test_nobody_is_reminded_of_work_that_they_may_no_longer_see(agency, run, go_to, mailoutbox):
    with agency.owner.tenant():
        other = client_named(agency.owner, "Another client")
        change_member(agency.owner, agency.planner.member_id, only_clients=[other.id])
    go_to(0)
    work_the_schedule(run)
    assert set(mailoutbox[0].to) == {address_of(agency.founder), address_of(agency.owner)}


def test_with_no_mail_server_a_reminder_is_not_printed_in_the_log(run, go_to, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    go_to(0)
    work_the_schedule(run)
    assert "kill date" not in capsys.readouterr().out
    assert not Schedule.objects.filter(args__contains=run["id"]).exists()


class MailIsDown:
    def __init__(self, **_):
        pass

    def send_messages(self, messages):
        raise ConnectionError
