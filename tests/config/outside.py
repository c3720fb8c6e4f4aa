"""A database of its own on the tests' server, standing in for an outside one."""

import secrets
from types import SimpleNamespace
from urllib.parse import quote

import psycopg
import pytest
from django.db import connections

from config.postgres import layout


@pytest.fixture
def outside(database, tmp_path):
    name = f"outside_{secrets.token_hex(4)}"
    host = connections["default"].settings_dict["HOST"]

    def as_superuser(statement, dbname=name):
        with psycopg.connect(
            host=host, port=layout.PORT, user=layout.SUPERUSER, dbname=dbname, autocommit=True
        ) as connection:
            cursor = connection.execute(statement)
            return cursor.description and cursor.fetchall()

    as_superuser(f"CREATE ROLE {name}_app LOGIN; CREATE ROLE {name}_owner LOGIN BYPASSRLS", "postgres")
    as_superuser(f"CREATE DATABASE {name} OWNER {name}_owner", "postgres")
    env = {
        "OBELUS_HOME": str(tmp_path),
        "DATABASE_URL": f"postgres://{name}_app@/{name}?host={quote(host)}",
        "DATABASE_ADMIN_URL": f"postgres://{name}_owner@/{name}?host={quote(host)}",
    }
    return SimpleNamespace(env=env, name=name, app=f"{name}_app", owner=f"{name}_owner", run=as_superuser)
