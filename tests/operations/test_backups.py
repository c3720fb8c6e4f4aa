"""`backup` and `restore`, in real processes, starting from the databases that releases have made."""

import json
from zipfile import ZipFile

import psycopg
import pytest

from tests.config.processes import assert_refused, run_obelus, run_python
from tests.operations.make_release import RELEASES, SECRET_KEY

FILES = sorted(RELEASES.glob("*.zip"))
FORMATS = ("campaign", "council", "evaluate", "ideate", "judged", "panel", "strategy")
RULES = """
    SELECT tablename || policyname || qual FROM pg_policies
    UNION ALL SELECT relname || relforcerowsecurity FROM pg_class WHERE relrowsecurity
    UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT sequencename || coalesce(last_value, 0) FROM pg_sequences ORDER BY 1
"""


def succeed(*arguments, env):
    done = run_obelus(*arguments, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(database):
    tables = [name for (name,) in database.run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    digests = (
        f"SELECT '{name}', md5(string_agg(t::text, '' ORDER BY t::text)) FROM {name} t" for name in tables
    )
    return dict(database.run(" UNION ALL ".join(digests))), database.run(RULES)


def altered(source, target, manifest=None, sql=b""):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | (manifest or {})))
        new.writestr("database.sql", old.read("database.sql") + sql)
    return target


@pytest.mark.parametrize("release", FILES, ids=lambda file: file.stem)
def test_a_releases_database_is_migrated_and_every_run_opens(outside, release):
    env = outside.env | {"OBELUS_SECRET_KEY": SECRET_KEY}
    succeed("restore", release, env=env)
    opened = run_python("from tests.operations.opening import open_everything; open_everything()", env)
    assert json.loads(opened) == [*(f"{name} done" for name in FORMATS), "strategy waiting"]


def test_a_round_trip_through_an_embedded_database_loses_nothing(outside, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    homes = {"outside": tmp_path, "embedded": tmp_path / "home", "elsewhere": tmp_path / "elsewhere"}
    (homes["outside"] / "secret-key").write_text(SECRET_KEY)  # as if generated
    embedded = {"OBELUS_HOME": str(homes["embedded"])}
    succeed("restore", FILES[-1], env=outside.env)
    before = contents(outside)

    assert "generated secret" in succeed("backup", first, env=outside.env)
    assert first.stat().st_mode & 0o077 == 0
    succeed("restore", first, env=embedded)
    assert (homes["embedded"] / "secret-key").read_text().strip() == SECRET_KEY
    succeed("backup", second, env=embedded | {"OBELUS_SECRET_KEY": SECRET_KEY})
    assert SECRET_KEY.encode() not in b"".join(map(ZipFile(second).read, ZipFile(second).namelist()))
    outside.run("UPDATE accounts_organisation SET name = 'Changed since'")
    elsewhere = outside.env | {"OBELUS_HOME": str(homes["elsewhere"])}
    assert_refused(run_obelus("restore", second, "--replace", env=elsewhere), "OBELUS_SECRET_KEY")
    succeed("restore", second, "--replace", "--lose-secrets", env=elsewhere)

    assert contents(outside) == before
    assert before[0]["uploads_upload"]


def test_a_restore_that_is_refused_or_fails_changes_nothing(outside, tmp_path):
    env, good = outside.env | {"OBELUS_SECRET_KEY": SECRET_KEY}, FILES[-1]
    outside.run(f"CREATE TABLE kept AS SELECT 1; ALTER TABLE kept OWNER TO {outside.owner}")
    before = contents(outside)
    flipped = bytearray(good.read_bytes())
    flipped[-5000] ^= 1
    (tmp_path / "flipped").write_bytes(flipped)

    assert_refused(run_obelus("restore", good, env=env), "--replace")
    for file, words in (
        (tmp_path / "flipped", "damaged"),
        (altered(good, tmp_path / "later", {"migrations": ["runs.9999_later"]}), "later Obelus"),
        (altered(good, tmp_path / "failing", sql=b"SELECT 1 / 0;"), "division by zero"),
    ):
        assert_refused(run_obelus("restore", file, "--replace", env=env), words)
    with psycopg.connect(env["DATABASE_URL"]):
        assert_refused(run_obelus("restore", good, "--replace", env=env), "Stop every")
    assert contents(outside) == before


def test_a_role_that_would_miss_rows_makes_no_backup(outside, tmp_path):
    outside.run(f"ALTER ROLE {outside.owner} NOBYPASSRLS")
    assert_refused(run_obelus("backup", tmp_path / "backup", env=outside.env), "BYPASSRLS")
    assert not (tmp_path / "backup").exists()
