"""The `obelus` command of an installed wheel.

Obelus's packages have common names, such as `config` and `runs`. The wheel keeps them in one folder, where no
other package can overwrite them, and this puts that folder ahead of everything else that Python would search.
"""

import sys
from pathlib import Path


def main() -> None:
    here = Path(__file__).resolve().parent
    root = here / "obelus" if (here / "obelus").is_dir() else here  # the second after `pip install -e`
    sys.path.insert(0, str(root))

    from config import cli

    cli.main()
