"""Appending to the event log: one event, or the drafts of many agencies' runs in one statement.

Both functions run as their caller, so row-level security binds them like any other query.
"""

from django.db import migrations

# `seq` comes from the run's row, under its lock: a sequence would commit out of order and readers would skip.
APPEND_EVENT = """
CREATE FUNCTION runs_append_event(run uuid, its_kind text, its_data jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH next AS (UPDATE runs_run SET last_seq = last_seq + 1 WHERE id = run RETURNING last_seq)
    INSERT INTO runs_event (run_id, seq, kind, data) SELECT run, last_seq, its_kind, its_data FROM next;
    PERFORM pg_notify('run_events', run::text);
END $$
"""

# It holds many runs' locks, so it waits for none: it returns the fences of those that it found locked.
APPEND_DRAFTS = """
CREATE FUNCTION runs_append_drafts(batch jsonb) RETURNS SETOF uuid LANGUAGE plpgsql AS $$
DECLARE
    held record;
    is_locked boolean;
    outer_tenant text := current_setting('obelus.organisation', true);
BEGIN
    FOR held IN SELECT * FROM jsonb_to_recordset(batch) AS (run uuid, agency text, fence uuid, data jsonb) LOOP
        PERFORM set_config('obelus.organisation', held.agency, true);
        PERFORM FROM runs_run WHERE id = held.run FOR NO KEY UPDATE SKIP LOCKED;
        is_locked := NOT FOUND;
        CONTINUE WHEN NOT EXISTS (SELECT FROM runs_lease WHERE run_id = held.run AND fence = held.fence);
        IF is_locked THEN
            RETURN NEXT held.fence;
        ELSE
            PERFORM runs_append_event(held.run, 'drafts', held.data);
        END IF;
    END LOOP;
    PERFORM set_config('obelus.organisation', coalesce(outer_tenant, ''), true);
END $$
"""


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial")]

    operations = [
        migrations.RunSQL([APPEND_EVENT], "DROP FUNCTION runs_append_event"),
        migrations.RunSQL([APPEND_DRAFTS], "DROP FUNCTION runs_append_drafts"),
    ]
