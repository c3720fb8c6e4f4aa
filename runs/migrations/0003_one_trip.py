"""What a driver does hundreds of times in a run, each as one trip to the database.

All run as their caller, so row-level security binds them like any other query.
"""

from django.db import migrations

# The run, locked, if this fence is its lease's. The lease is read by a statement of its own, which sees what
# was done by whoever held the lock before.
HELD = """
CREATE FUNCTION runs_held(run uuid, its_fence uuid) RETURNS SETOF runs_run ROWS 1 LANGUAGE plpgsql AS $$
DECLARE
    locked runs_run;
BEGIN
    SELECT * INTO locked FROM runs_run WHERE id = run FOR NO KEY UPDATE;
    IF FOUND AND EXISTS (SELECT FROM runs_lease WHERE run_id = run AND fence = its_fence) THEN
        RETURN NEXT locked;
    END IF;
END $$
"""

# Whether the step is new, or null without the lease.
FINISH_STEP = """
CREATE FUNCTION runs_finish_step(
    run uuid, fence uuid, its_key text, its_hash text, its_output text, event_kind text, event_data jsonb
) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM runs_held(run, fence);
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    INSERT INTO runs_step (run_id, key, input_hash, output) VALUES (run, its_key, its_hash, its_output)
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    ELSIF event_kind IS NOT NULL THEN
        PERFORM runs_append_event(run, event_kind, event_data);
    END IF;
    RETURN true;
END $$
"""

LOCK_SPENDING = """
CREATE FUNCTION spending_lock(agency uuid) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(hashtextextended('spend ' || agency::text, 0))
$$
"""

# One statement, and so one snapshot: a call that ends meanwhile is seen either as reserved or as spent.
# A dead driver's calls reserve nothing once its lease lapses, or they would hold up every other run.
ALLOWANCES = """
CREATE FUNCTION spending_allowances(run runs_run, this_month date, usual_run_usd numeric, usual_month_usd numeric)
RETURNS TABLE (name text, limit_usd numeric, spent_usd numeric, held_usd numeric) LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY WITH amounts AS (
        SELECT run_id = run.id AS of_run, month = this_month AND simulated = run.simulated AS of_month,
            counted_usd AS spent, 0 AS reserved
        FROM spending_tally WHERE month = this_month AND organisation_id = run.organisation_id OR run_id = run.id
        UNION ALL
        SELECT run_id = run.id, alive OR NOT run.simulated,
            CASE WHEN alive THEN 0 ELSE counted_usd END, CASE WHEN alive THEN reserved_usd ELSE 0 END
        FROM runs_call call, LATERAL (
            SELECT EXISTS (SELECT FROM runs_lease WHERE run_id = call.run_id AND expires_at > now()) AS alive
            OFFSET 0
        ) lease
        WHERE outcome = 'sent' AND organisation_id = run.organisation_id
    ), sums AS (
        SELECT coalesce(sum(spent) FILTER (WHERE of_run), 0) AS run_spent,
            coalesce(sum(reserved) FILTER (WHERE of_run), 0) AS run_reserved,
            coalesce(sum(spent) FILTER (WHERE of_month), 0) AS month_spent,
            coalesce(sum(reserved) FILTER (WHERE of_month), 0) AS month_reserved
        FROM amounts
    )
    SELECT each.* FROM sums LEFT JOIN spending_terms ON true, LATERAL (
        VALUES
            ('run_limit', greatest(coalesce(run_limit_usd, usual_run_usd), run.limit_usd), run_spent, run_reserved),
            ('month_limit', coalesce(month_limit_usd, usual_month_usd), month_spent, month_reserved)
    ) each;
END $$
"""

# It changes whenever the keys that an agency may use do.
KEYS_MARK = """
CREATE FUNCTION spending_keys_mark(agency uuid) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN concat(
        (SELECT may_use_operator_keys FROM accounts_organisation WHERE id = agency),
        (SELECT string_agg(vendor || encode(sha256(sealed), 'hex'), '' ORDER BY vendor) FROM spending_vendorkey)
    );
END $$
"""

# Counted afresh from the ledger, so a call that is written off and then answered after all counts once.
TALLY = """
CREATE FUNCTION spending_count(run uuid) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO spending_tally (
        run_id, month, model, simulated, calls, unpriced_calls, input_tokens, output_tokens, cost_usd, counted_usd
    )
    SELECT * FROM (
        SELECT run AS run_id, date_trunc('month', sent_at, 'UTC')::date AS month, vendor || ':' || model AS model,
            (SELECT simulated FROM runs_run WHERE id = run), count(*) AS calls, count(*) - count(cost_usd),
            sum(input_tokens + cache_read_tokens + cache_write_tokens) AS input_tokens,
            sum(output_tokens) AS output_tokens, coalesce(sum(cost_usd), 0), sum(counted_usd) AS counted_usd
        FROM runs_call WHERE run_id = run AND outcome <> 'sent' GROUP BY 2, 3
    ) counted
    WHERE (month, model, simulated, calls, input_tokens, output_tokens, counted_usd) NOT IN (
        SELECT month, model, simulated, calls, input_tokens, output_tokens, counted_usd
        FROM spending_tally WHERE run_id = run
    )
    ON CONFLICT (run_id, month, model) DO UPDATE SET
        simulated = excluded.simulated, calls = excluded.calls, unpriced_calls = excluded.unpriced_calls,
        input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens,
        cost_usd = excluded.cost_usd, counted_usd = excluded.counted_usd;
END $$
"""

# The new row's id, or else why there is none. The row is the call's reservation.
OPEN_CALL = """
CREATE FUNCTION runs_open_call(
    fence uuid, keys_mark text, fields json, this_month date, usual_run_usd numeric, usual_month_usd numeric
) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    call runs_call := json_populate_record(NULL::runs_call, fields);
    run runs_run;
    earlier record;
BEGIN
    SELECT * INTO run FROM runs_held(call.run_id, fence);
    IF NOT FOUND THEN
        RETURN 'lease lost';
    END IF;
    SELECT id, outcome INTO earlier FROM runs_call
    WHERE run_id = run.id AND request_hash = call.request_hash AND outcome IN ('answered', 'sent')
    ORDER BY outcome DESC LIMIT 1;
    IF earlier.outcome = 'sent' THEN -- by this driver, which never heard that it had been committed
        RETURN earlier.id;
    ELSIF earlier.outcome = 'answered' THEN
        RETURN 'answered';
    ELSIF keys_mark IS NOT NULL AND keys_mark <> spending_keys_mark(run.organisation_id) THEN
        RETURN 'keys changed';
    END IF;
    IF call.reserved_usd > 0 THEN
        PERFORM spending_lock(run.organisation_id);
        PERFORM FROM spending_allowances(run, this_month, usual_run_usd, usual_month_usd)
        WHERE spent_usd + held_usd + call.reserved_usd > limit_usd;
        IF FOUND THEN
            RETURN 'no room';
        END IF;
    END IF;
    call.id := nextval('runs_call_id_seq');
    call.organisation_id := run.organisation_id;
    call.sitting := run.sitting;
    call.sent_at := statement_timestamp();
    INSERT INTO runs_call SELECT call.*;
    PERFORM runs_append_event(run.id, 'sent', jsonb_build_object('step', call.step, 'model', call.model));
    RETURN call.id;
END $$
"""

# Not fenced: a reply that was paid for is kept, whoever drives the run by now.
CLOSE_CALL = """
CREATE FUNCTION runs_close_call(run uuid, call_id bigint, by_simulator boolean, changes json)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    is_simulated boolean;
    call runs_call;
BEGIN
    SELECT simulated INTO is_simulated FROM runs_run WHERE id = run FOR NO KEY UPDATE;
    IF by_simulator AND NOT is_simulated THEN
        UPDATE runs_run SET simulated = true WHERE id = run;
    END IF;
    UPDATE runs_call SET (
        outcome, reply, sources, stop, error, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens,
        searches, estimated, seconds, cost_usd, counted_usd
    ) = (
        SELECT outcome, reply, sources, stop, error, input_tokens, cache_read_tokens, cache_write_tokens,
            output_tokens, searches, estimated, seconds, cost_usd, counted_usd
        FROM json_populate_record(runs_call, changes)
    ) WHERE id = call_id AND outcome IN ('sent', 'interrupted') AND seconds = 0 -- no driver has closed it
    RETURNING * INTO call;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    PERFORM spending_count(run);
    PERFORM runs_append_event(run, 'call', jsonb_build_object(
        'step', call.step, 'model', call.model, 'outcome', call.outcome, 'error', call.error,
        'seconds', call.seconds, 'cost_usd', trim_scale(call.cost_usd)::text,
        'simulated', is_simulated OR by_simulator,
        'run_cost_usd', (
            SELECT CASE WHEN count(*) = count(cost_usd) THEN trim_scale(sum(cost_usd))::text END
            FROM runs_call WHERE run_id = run
        )
    ));
END $$
"""

EVENTS_AFTER = """
CREATE FUNCTION runs_events_after(run uuid, after integer, most integer) RETURNS TABLE (events json)
LANGUAGE sql STABLE AS $$
    SELECT coalesce(json_agg(page ORDER BY seq), '[]') FROM (
        SELECT seq, time, kind, data FROM runs_event WHERE run_id = run AND seq > after ORDER BY seq LIMIT most
    ) page
$$
"""

# A row for each reader, read in that reader's tenant. `standing` changes whenever their right to read may have.
READ_LOGS = """
CREATE FUNCTION runs_read_logs(readers json, most integer)
RETURNS TABLE (status text, standing text, events json) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
DECLARE
    reader record;
BEGIN
    FOR reader IN SELECT * FROM json_to_recordset(readers)
        AS (tenant json, member bigint, session text, run uuid, after integer)
    LOOP
        PERFORM set_config(key, value, true) FROM json_each_text(reader.tenant);
        RETURN QUERY SELECT
            (SELECT run.status::text FROM runs_run run WHERE id = reader.run),
            (
                SELECT concat(hashtextextended(concat(member, person, (
                    SELECT session_data FROM django_session WHERE session_key = reader.session AND expire_date > now()
                )), 0))
                FROM accounts_member member JOIN accounts_user person ON person.id = user_id
                WHERE member.id = reader.member
            ),
            page.events
        FROM runs_events_after(reader.run, reader.after, most) page;
    END LOOP;
END $$
"""

FUNCTIONS = {
    "runs_held": HELD,
    "runs_finish_step": FINISH_STEP,
    "spending_lock": LOCK_SPENDING,
    "spending_allowances": ALLOWANCES,
    "spending_keys_mark": KEYS_MARK,
    "spending_count": TALLY,
    "runs_open_call": OPEN_CALL,
    "runs_close_call": CLOSE_CALL,
    "runs_events_after": EVENTS_AFTER,
    "runs_read_logs": READ_LOGS,
}


class Migration(migrations.Migration):
    dependencies = [("runs", "0002_appending")]

    operations = [migrations.RunSQL([sql], f"DROP FUNCTION {name}") for name, sql in FUNCTIONS.items()]
