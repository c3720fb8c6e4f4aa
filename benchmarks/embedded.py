"""Looking into the embedded database of an Obelus that has another home than this process."""

import os
from pathlib import Path
from unittest.mock import patch

import psycopg

from config.postgres import layout


def connect_to(home: Path) -> psycopg.Connection:
    """As the tables' owner."""
    with patch.dict(os.environ, OBELUS_HOME=str(home)):
        host = str(layout.socket_folder())
    return psycopg.connect(dbname=layout.DATABASE, user=layout.ADMIN_ROLE, host=host, port=layout.PORT)
