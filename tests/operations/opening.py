"""Run beside a restored release's database: opens all that it holds, as its owners would."""

import json

from accounts.agencies import local_owner, owner_of
from briefs.uploads.models import Upload
from config import ROOT
from runs.spending.access import agency_access
from tests.api.calling import Api
from tests.operations.make_release import VENDOR_KEY
from tests.web.visiting import visitor, words


def open_everything():
    owner = local_owner()
    api, browser = Api(owner), visitor(owner)
    runs = [api.get(f"runs/{listed['id']}/") for listed in api.all_of("runs/")]
    for run in runs:
        assert words(browser.get(f"/runs/{run['id']}/", follow=True))
        if run["status"] == "done":
            assert words(browser.get(f"/runs/{run['id']}/document/", follow=True))
            assert api.send("GET", f"runs/{run['id']}/export/md/").text.startswith("#")
    assert "Porto" in words(browser.get("/search/?q=porto"))
    with owner.tenant():
        assert (ROOT / "samples/porto-e-bikes.txt").read_bytes()[:20] in {
            bytes(upload.content)[:20] for upload in Upload.objects.all()
        }
    with owner_of("Harbour").tenant():
        assert agency_access().own_keys == (("anthropic", VENDOR_KEY),)
    print(json.dumps(sorted(f"{run['format']} {run['status']}" for run in runs)))
