"""The one way in which the app's role can remove a record: with all else that its agency holds."""

from django.db import migrations

ERASE = """
    CREATE FUNCTION operations_erase_agency() RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    DECLARE
        agency uuid := NULLIF(current_setting('obelus.organisation', true), '');
        limits text := concat(current_setting('obelus.client', true), current_setting('obelus.only_clients', true));
        held regclass;
    BEGIN
        IF agency IS NULL OR limits <> '' THEN
            RAISE insufficient_privilege USING MESSAGE = 'An agency is erased from its own whole tenant.';
        END IF;
        PERFORM set_config('pgtrigger.ignore', array_agg(tgname)::text, true)
            FROM pg_trigger WHERE starts_with(tgname, 'pgtrigger_unchangeable');
        FOR held IN
            SELECT attrelid FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
            WHERE attname = 'organisation_id' AND relrowsecurity AND relnamespace = 'public'::regnamespace
        LOOP
            EXECUTE format('DELETE FROM %s WHERE organisation_id = $1', held) USING agency;
        END LOOP;
        DELETE FROM public.accounts_organisation WHERE id = agency;
        PERFORM set_config('pgtrigger.ignore', '', true);
    END $$
"""


class Migration(migrations.Migration):
    dependencies = [("operations", "0001_totals")]

    operations = [migrations.RunSQL([ERASE], "DROP FUNCTION operations_erase_agency")]
