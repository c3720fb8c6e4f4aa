"""Makes this release's small database and saved runs, for every later release to open.

    .venv/bin/python -m tests.operations.make_release

Run it once, as a release's last step, and keep the files for good.
"""

import os
import shutil
import tomllib
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path

RELEASES = Path(__file__).with_name("releases")
SECRET_KEY = "the secret key of the releases' databases, and of nothing else"
VENDOR_KEY = "sk-ant-not-a-real-key-0123"
SAVED_RUNS = ("strategy", "council", "campaign")  # each has tables that the others lack
RUNS = (
    ("debate", "porto-e-bikes", "--rounds", "2"),
    ("debate", "meal-kit-campaign", "--mode", "evaluate", "--rounds", "2"),
    ("debate", "language-app-ideas", "--mode", "ideate", "--rounds", "2"),
    ("debate", "meal-kits-council", "--mode", "council"),
    ("debate", "car-free-centre-topic", "--mode", "panel"),
    ("debate", "four-day-week-motion", "--mode", "judged"),
    ("campaign", "mattress-launch"),
    ("debate", "climbing-gym-no-budget", "--rounds", "2"),  # which waits for an answer
)


def main():
    import tests.config.isolation  # noqa: F401  a temporary home, and no vendor's key

    os.environ["OBELUS_SECRET_KEY"] = SECRET_KEY
    import django

    django.setup()
    from config import ROOT, cli
    from config.database import database_ready

    os.chdir(ROOT)
    with database_ready():
        for command, sample, *options in RUNS:
            with redirect_stdout(StringIO()), suppress(SystemExit):  # the test checks how each ended
                cli.run(command, [f"samples/{sample}.txt", *options])
        add_an_agency_with_secrets()
        version = tomllib.loads(Path("pyproject.toml").read_text())["project"]["version"]
        cli.run("backup", [str(RELEASES / f"{version}.zip")])
    for name in SAVED_RUNS:
        shutil.copy(f"samples/examples/{name}.obelus", RELEASES / f"{version}-{name}.obelus")


def add_an_agency_with_secrets():
    from accounts.agencies import create_agency
    from runs.spending.actions import save_key

    owner = create_agency("Harbour", "owner@example.com")
    with owner.tenant():
        save_key(owner, "anthropic", VENDOR_KEY)


if __name__ == "__main__":
    main()
