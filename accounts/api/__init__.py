"""What every endpoint shares.

DRF loads the three names below while it imports its own views, so their modules must not import those.
"""

from accounts.api.authentication import KeyAuthentication
from accounts.api.failures import handle_error
from accounts.api.pages import Pages

__all__ = ["KeyAuthentication", "Pages", "handle_error"]
