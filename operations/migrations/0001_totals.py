"""Totals over every agency, for the metrics. Each runs as the tables' owner, and returns no agency's words."""

from django.db import migrations

AS_OWNER = "LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp"
TOTALS = f"""
    CREATE FUNCTION operations_runs() RETURNS TABLE (format text, status text, runs bigint, seconds float8)
    {AS_OWNER} AS $$
        SELECT format, status, count(*), sum(seconds) FROM public.runs_run WHERE loaded_at IS NULL GROUP BY 1, 2
    $$;
    CREATE FUNCTION operations_calls() RETURNS TABLE (
        vendor text, outcome text, calls bigint, seconds float8, tokens_in bigint, tokens_out bigint, usd numeric
    ) {AS_OWNER} AS $$
        SELECT vendor, replace(outcome, 'rejected', 'answered'), count(*), sum(seconds),
            sum(input_tokens + cache_read_tokens + cache_write_tokens), sum(output_tokens), sum(cost_usd)
        FROM public.runs_call
        WHERE NOT EXISTS (SELECT FROM public.runs_run WHERE id = run_id AND loaded_at IS NOT NULL)
        GROUP BY 1, 2
    $$;
    CREATE FUNCTION operations_deliveries() RETURNS TABLE (status text, deliveries bigint)
    {AS_OWNER} AS $$ SELECT status, count(*) FROM public.webhooks_delivery GROUP BY 1 $$;
"""


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial"), ("webhooks", "0001_initial")]

    operations = [
        migrations.RunSQL(TOTALS, "DROP FUNCTION operations_runs, operations_calls, operations_deliveries")
    ]
