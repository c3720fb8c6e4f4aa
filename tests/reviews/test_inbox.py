from ast import literal_eval

import pytest
from django.core import mail
from django_q.models import OrmQ, Schedule

from accounts.inbox.mailing import mail as mail_message
from accounts.inbox.messages import messages_for
from accounts.inbox.models import Message
from accounts.inbox.telling import tell_client, tell_staff
from accounts.models import Member, User
from tests.api.calling import Api
from tests.web.visiting import SCRIPT, visitor, words


def subjects(actor):
    with actor.tenant():
        return [message.subject for message in messages_for(actor)]


def mail_tasks(agency):
    tasks = (queued.task for queued in OrmQ.objects.order_by("pk"))
    ours = (task for task in tasks if task["func"] == "accounts.inbox.mailing.mail")
    return [task["args"] for task in ours if task["args"][0] == str(agency.id)]


def limit(agency, actor, client):
    with agency.owner.tenant():
        Member.objects.filter(pk=actor.member_id).update(only_clients=[client.id])


def test_each_hears_only_of_their_own(agency):
    ours, theirs, other_client = (
        agency.add("admin"),
        agency.add("admin"),
        agency.add("client", agency.other_client),
    )
    limit(agency, ours, agency.client)
    limit(agency, theirs, agency.other_client)
    with agency.client_user.tenant():
        tell_staff(agency.client_user, "review", "A brief came", "/briefs/", agency.client.id)
        tell_client(agency.id, agency.client.id, "It is ready", "/portal/")
        assert [message.subject for message in Message.objects.all()] == ["It is ready"]
    tell_staff(agency.founder, "review", "Of no client", "/review/")

    assert subjects(agency.owner) == ["Of no client", "A brief came"]
    assert subjects(agency.founder) == subjects(ours) == ["A brief came"]
    assert subjects(agency.client_user) == ["It is ready"]
    assert subjects(theirs) == subjects(agency.planner) == subjects(other_client) == []


def test_a_message_goes_out_of_sight_with_its_client(agency):
    tell_staff(agency.id, "write", "A brief came", "/briefs/", agency.client.id)
    assert "A brief came" in words(visitor(agency.planner).get("/inbox/"))
    limit(agency, agency.planner, agency.other_client)
    page = words(visitor(agency.planner).get("/inbox/"))
    assert ("A brief came" in page, "unread" in page) == (False, False)


def test_mail_goes_once_by_a_task_that_takes_ids(agency, settings):
    settings.EMAIL_BACKEND, settings.PUBLIC_URL = (
        "django.core.mail.backends.locmem.EmailBackend",
        "https://o.test",
    )
    mail.outbox = []
    with pytest.raises(ZeroDivisionError), agency.owner.tenant():
        tell_staff(agency.founder, "review", "Never happened", "/") or 1 / 0
    tell_staff(agency.founder, "review", "R&D waits\nBcc: x@example.com", "/review/")
    [ids] = mail_tasks(agency)
    assert isinstance(ids[1], int)
    mail_message(*ids)
    mail_message(*ids)

    [sent] = mail.outbox
    assert sent.recipients() == [User.objects.get(pk=agency.owner.user_id).email]
    assert sent.subject == "R&D waits Bcc: x@example.com"
    assert "R&D waits" in sent.body
    assert "https://o.test/review/" in sent.body


def test_reading_on_the_web_and_by_the_api(agency):
    for subject in (SCRIPT, "Second", "Third"):
        tell_staff(agency.id, "write", subject, "/clients/")
    web, api = visitor(agency.planner), Api(agency.planner)
    assert "Inbox 3 unread" in words(web.get("/"))
    assert "Inbox 3 unread" in words(web.get("/review/"), 403)
    assert "<script>alert" not in web.get("/inbox/").text

    third, second, _ = (message["id"] for message in api.all_of("inbox/"))
    assert visitor(agency.owner).post(f"/inbox/{third}/read/").status_code == 404
    assert web.post(f"/inbox/{third}/read/").url == "/clients/"
    assert api.post(f"inbox/{second}/read/")["read_at"]
    assert [message["subject"] for message in api.all_of("inbox/?unread=true")] == [SCRIPT]
    api.post("inbox/read/", status=204)
    assert "unread" not in words(web.get("/"))
    assert "unread" not in words(visitor(agency.owner).post("/inbox/read/", follow=True))


def test_admins_are_told_of_a_held_package(held):
    [told] = subjects(held.agency.owner)
    assert told.startswith(f"A held package and {len(held.json['claims'])} claims to sign off: ")
    assert subjects(held.agency.planner) == []


def test_admins_are_told_of_a_veto(vetoed):
    assert subjects(vetoed.agency.owner)[0].startswith("A veto to review: ")


def test_nobody_is_told_of_a_run_that_needs_no_decision(to_fix):
    assert subjects(to_fix.agency.owner) == []


def test_a_mail_that_fails_is_tried_again_but_not_for_ever(agency, mailoutbox, monkeypatch):
    def server_is_down(*_):
        raise ConnectionRefusedError

    def try_again():
        alarms = Schedule.objects.filter(args__contains=str(agency.id))
        due = [literal_eval(alarm.args) for alarm in alarms]
        alarms.delete()
        return [mail_message(*arguments) for arguments in due]

    for subject in ("Lost", "Late"):
        tell_staff(agency.founder, "review", subject, "/review/")
    lost, late = mail_tasks(agency)
    with monkeypatch.context() as outage:
        outage.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", server_is_down)
        mail_message(*lost)
        assert [len(try_again()) for _ in range(5)] == [1, 1, 1, 1, 0]
        mail_message(*late)
    try_again()
    assert ([sent.subject for sent in mailoutbox], try_again()) == (["Late"], [])


def test_no_mail_goes_to_someone_who_has_since_lost_sight_of_it(agency, mailoutbox):
    tell_staff(agency.founder, "write", "A brief came", "/briefs/", agency.client.id)
    limit(agency, agency.planner, agency.other_client)
    User.objects.filter(pk=agency.owner.user_id).update(is_active=False)
    first, second = mail_tasks(agency)
    assert (mail_message(*first), mail_message(*second), mailoutbox) == (None, None, [])


def test_without_a_mail_server_no_briefs_title_reaches_the_log(agency, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    tell_staff(agency.founder, "review", "A veto to review: the merger", "/review/")
    for ids in mail_tasks(agency):
        mail_message(*ids)
    assert (subjects(agency.owner), capsys.readouterr().out) == (["A veto to review: the merger"], "")
