"""The search, as a function that can use its index."""

from django.db import migrations

# Under row-level security PostgreSQL uses no index for `@@`, which is not leakproof, and would read every
# document. So this runs as the tables' owner. It applies the tenant's rules itself and returns only ids,
# whose rows the caller then reads under the policies. Comparing the agency as text keeps the planner off
# that column's index, as it does not count the cost of fetching each long vector.
MATCHES = """
    CREATE FUNCTION dashboard_matches(query tsquery, skipped integer, taken integer) RETURNS SETOF bigint
    LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off
    AS $$
        SELECT id FROM public.dashboard_searchable
        WHERE words @@ query
            AND organisation_id::text = (SELECT current_setting('obelus.organisation', true))
            AND (SELECT coalesce(current_setting('obelus.client', true), '') = '')
            AND (
                (SELECT coalesce(current_setting('obelus.only_clients', true), '') = '')
                OR brief_id IN (
                    SELECT id FROM public.briefs_brief
                    WHERE client_id = ANY(NULLIF(current_setting('obelus.only_clients', true), '')::uuid[])
                )
            )
        ORDER BY heading_words @@ query DESC, created_at DESC, id DESC
        OFFSET skipped LIMIT taken
    $$
"""


class Migration(migrations.Migration):
    dependencies = [("dashboard", "0001_initial")]

    operations = [migrations.RunSQL(MATCHES, "DROP FUNCTION dashboard_matches")]
