from tests.joining.conftest import _quick_hashes  # noqa: F401
