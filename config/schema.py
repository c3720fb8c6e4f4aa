"""Which migrations this code has, and which a database has had, each as `app.name`."""

from functools import cache

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


@cache
def known_migrations() -> frozenset[str]:
    """With those that a squashed one replaces, which Django records too."""
    on_disk = MigrationLoader(None).disk_migrations
    replaced = [key for migration in on_disk.values() for key in migration.replaces]
    return frozenset(map(".".join, [*on_disk, *replaced]))


def applied_migrations(database: BaseDatabaseWrapper) -> set[str]:
    return set(map(".".join, MigrationRecorder(database).applied_migrations()))
