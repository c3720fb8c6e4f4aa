"""Who may set the triggers aside that keep records as they were written.

Each of pgtrigger's triggers first asks one function whether a setting names it, and any role can make that
setting. pgtrigger writes the function anew with every trigger, so ours replaces it after each migration.
"""

from django.db.backends.utils import CursorWrapper

FOR_THE_OWNER_ALONE = """
    CREATE OR REPLACE FUNCTION public._pgtrigger_should_ignore(trigger_name name) RETURNS boolean
    LANGUAGE plpgsql AS $$ BEGIN
        IF trigger_name = ANY(NULLIF(pg_catalog.current_setting('pgtrigger.ignore', true), '')::name[]) THEN
            RETURN pg_catalog.pg_has_role(relowner, 'USAGE') FROM pg_catalog.pg_class
                WHERE oid = 'public.accounts_organisation'::pg_catalog.regclass;
        END IF;
        RETURN false;
    END $$
"""


def guard_triggers(cursor: CursorWrapper) -> None:
    cursor.execute(FOR_THE_OWNER_ALONE)
