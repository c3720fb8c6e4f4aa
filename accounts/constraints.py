"""Row-level security and composite foreign keys, as constraints that `makemigrations` carries."""

from typing import Any

from django.db.models import BaseConstraint

from accounts.tenancy import CLIENT_SETTING, DIRECTORY_SETTING, ORGANISATION_SETTING

# A setting that was once made on this connection reads as '' afterwards, not as NULL.
CURRENT_ORGANISATION = f"NULLIF(current_setting('{ORGANISATION_SETTING}', true), '')::uuid"
CURRENT_CLIENT = f"NULLIF(current_setting('{CLIENT_SETTING}', true), '')::uuid"


def unless_null(setting: str, rule: str) -> str:
    """A rule that binds only when the setting is made.

    With `IS NULL OR`, the planner expects one row in two hundred to pass, and sorts a whole table for its
    newest five. The subquery reads the setting once, and not for each row.
    """
    return f"CASE WHEN (SELECT {setting} IS NULL) THEN true ELSE {rule} END"


class SqlConstraint(BaseConstraint):
    """A rule that only PostgreSQL checks, described by its keyword arguments."""

    def __init__(self, *, name: str, **options: Any) -> None:
        super().__init__(name=name)
        self.options = options

    def constraint_sql(self, model: Any, schema_editor: Any) -> Any:
        schema_editor.deferred_sql.append(self.create_sql(model, schema_editor))

    def validate(self, *args: Any, **kwargs: Any) -> None:
        pass

    def deconstruct(self) -> Any:
        path, args, kwargs = super().deconstruct()
        return path, args, {**kwargs, **self.options}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SqlConstraint) and self.deconstruct() == other.deconstruct()

    def __hash__(self) -> int:
        return hash(self.name)


class TenantPolicy(SqlConstraint):
    """Confines a table to the tenant. A client's user sees only rows whose `client_column` names that client.

    `in_directory` also lets `across_agencies` read the table.
    """

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        table = model._meta.db_table
        organisation = self.options.get("organisation_column", "organisation_id")
        client = self.options.get("client_column")
        own_rows = f"{client} = {CURRENT_CLIENT}" if client else "false"
        visible = unless_null(CURRENT_CLIENT, own_rows)
        statements = [
            f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
            f"CREATE POLICY tenant ON {table} USING ({organisation} = {CURRENT_ORGANISATION} AND {visible})",
        ]
        if self.options.get("in_directory"):
            statements.append(
                f"CREATE POLICY directory ON {table} FOR SELECT "
                f"USING (current_setting('{DIRECTORY_SETTING}', true) = 'open')"
            )
        return "; ".join(statements)

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        table = model._meta.db_table
        return f"DROP POLICY tenant ON {table}; DROP POLICY IF EXISTS directory ON {table}"


class CompositeKey(SqlConstraint):
    """A foreign key from `columns` to `to_columns` of `to_table`."""

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        target, to_columns = self.options["to_table"], self.options["to_columns"]
        index = schema_editor._create_index_name(target, to_columns, suffix="_key")
        return (
            f"CREATE UNIQUE INDEX IF NOT EXISTS {index} ON {target} ({', '.join(to_columns)}); "
            f"ALTER TABLE {model._meta.db_table} ADD CONSTRAINT {self.name} "
            f"FOREIGN KEY ({', '.join(self.options['columns'])}) "
            f"REFERENCES {target} ({', '.join(to_columns)}) DEFERRABLE INITIALLY DEFERRED"
        )

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        return f"ALTER TABLE {model._meta.db_table} DROP CONSTRAINT IF EXISTS {self.name}"
