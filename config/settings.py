"""Django's settings. What varies between machines comes from the environment: see docs/operating.md."""

from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from config import APPS, ROOT, environment

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's classes

PUBLIC_URL = environment.public_url()  # empty outside production
PRODUCTION = bool(PUBLIC_URL)
SECRET_KEY = environment.secret_key(production=PRODUCTION)
DEBUG = False

INSTALLED_APPS = [
    *APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_q",
    "drf_spectacular",
    "pgtrigger",
    "rest_framework",
]

DATABASES = environment.databases()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "sign-in"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

# Runs

OBELUS_FORMATS = [  # each module registers its format
    "debates.strategy.format",
    "debates.evaluate.format",
    "debates.ideate.format",
    "debates.council.format",
    "debates.topic.format",
    "debates.judged.format",
    "departments.format",
]
OBELUS_RUN_MINUTES = environment.positive_number("OBELUS_RUN_MINUTES", 60)  # thirty times a usual strategy

# Web

ASGI_APPLICATION = "config.asgi.application"
ROOT_URLCONF = "config.urls"

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
WHITENOISE_USE_FINDERS = True  # served from where they are, with no collectstatic step

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "accounts.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "accounts.api.handle_error",
}
SPECTACULAR_SETTINGS = {"TITLE": "Obelus", "VERSION": "1", "SCHEMA_PATH_PREFIX": "/api/v1/"}

# Security

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PRODUCTION:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # TLS ends at a proxy in front
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "font-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    },
}

# Background work

TASK_TIMEOUT_SECONDS = 2 * 60 * 60  # a last resort: a driver ends its own shift long before
Q_CLUSTER = {
    "name": "obelus",
    "orm": "default",
    "workers": 2,
    "timeout": TASK_TIMEOUT_SECONDS,
    "retry": TASK_TIMEOUT_SECONDS + 5 * 60,  # any less, and a task still running is started again
    "queue_limit": 1,  # a task fetched ahead waits out `retry` if its cluster dies
    "save_limit": -1,  # results would be stored outside row-level security
    "ack_failures": True,
}

# Mail and logs

globals().update(environment.email())
DEFAULT_FROM_EMAIL = f"Obelus <obelus@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "bs4": {"level": "ERROR"},  # a file that cannot be decoded is refused, with a better message
        "django": {"handlers": [], "level": "ERROR"},  # a 404 is not news, and its path may hold a token
    },
}
