from tests.api.conftest import edition

__all__ = ["edition"]
