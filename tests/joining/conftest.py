import pytest


@pytest.fixture(autouse=True)
def _quick_hashes(settings, database):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def no_mail(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"


@pytest.fixture
def open_sign_up(settings):
    settings.OBELUS_SIGN_UP = True
