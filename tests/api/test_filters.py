from datetime import timedelta

from django.utils import timezone

from briefs.models import Brief
from runs.models import Run


def test_runs_and_briefs_are_filtered(agency, api):
    ours = agency.start(client=agency.client, title="Ours")
    agency.start(options={"lean": True}, mode="council", client=agency.other_client, title="Council")
    old = agency.start(title="Old")
    for run in api.all_of("runs/"):
        api.post(f"runs/{run['id']}/stop/")
    then = timezone.now() - timedelta(days=9)
    with agency.planner.tenant():
        Run.objects.filter(pk=old.pk).update(created_at=then, status="failed")
        Brief.objects.filter(title="Old").update(created_at=then)

    def titles(address):
        return [row["title"] for row in api.all_of(f"{address}&limit=1")]

    for kind in ("runs", "briefs"):
        assert (
            titles(f"{kind}/?client={agency.client.id}") == titles(f"{kind}/?client=douro+wheels") == ["Ours"]
        )
        assert titles(f"{kind}/?since={then.date()}&until={then.date()}") == ["Old"]
        assert titles(f"{kind}/?since={then.date() + timedelta(days=1)}") == ["Council", "Ours"]
    assert titles("runs/?status=stopped") == ["Council", "Ours"]
    assert titles("runs/?status=stopped&status=failed&format=strategy") == ["Ours", "Old"]
    assert titles(f"runs/?brief={ours.brief_version.brief_id}") == ["Ours"]


def test_a_filter_that_cannot_be_read_is_named(api):
    assert set(api.get("runs/?status=finished&since=monday", 400)["fields"]) == {"status", "since"}
    assert set(api.get("briefs/?client=%00", 400)["fields"]) == {"client"}
    assert "This is empty" in api.get("briefs/?client=", 400)["fields"]["client"]
    assert set(api.get("briefs/?limit=0", 400)["fields"]) == {"limit"}
