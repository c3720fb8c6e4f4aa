"""Django's settings. What varies between machines comes from the environment: see docs/operating.md."""

from importlib.resources import files
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from config import APPS, ROOT, environment, production

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's classes

PUBLIC_URL = environment.public_url()  # empty outside production
PRODUCTION = bool(PUBLIC_URL)
if PRODUCTION:
    production.refuse_unsafe_settings(PUBLIC_URL)
SECRET_KEY = environment.secret_key()
DEBUG = False
HOUR = 60 * 60

INSTALLED_APPS = [
    *APPS,
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.usersessions",
    "django.contrib.admin.apps.SimpleAdminConfig",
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
    "briefs.format",
    *environment.modules("OBELUS_FORMATS"),
]
OBELUS_RUN_MINUTES = environment.positive_number("OBELUS_RUN_MINUTES", 60)  # thirty times a usual strategy

# Web

ASGI_APPLICATION = "config.asgi.application"
ROOT_URLCONF = "config.urls"

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.security.middleware.never_stored",
    "operations.timing.timed",
    "operations.probing.under_any_name",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.security.middleware.watched",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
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
SWAGGER_UI = files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist"
STATICFILES_DIRS = [ROOT / "static", ("swagger-ui", str(SWAGGER_UI))]
WHITENOISE_USE_FINDERS = True  # served from where they are, with no collectstatic step
WHITENOISE_ALLOW_ALL_ORIGINS = False
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"  # a cookie would hold names

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "accounts.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "accounts.api.handle_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Obelus",
    "DESCRIPTION": "Make a key under Settings, then choose Authorize to try a call here.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # choices stay inline: named after their fields, many would collide
}
# Enough to poll fifty runs once a second.
OBELUS_API_CALLS_PER_MINUTE = environment.positive_number("OBELUS_API_CALLS_PER_MINUTE", 3000)

# Security

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PRODUCTION:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # TLS ends at a proxy in front
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PUBLIC_URL).netloc
    # Probes come from inside. The API refuses plain HTTP: a redirect would hide that a key had been exposed.
    SECURE_REDIRECT_EXEMPT = [r"^(livez|healthz|readyz|metrics)$", r"^api/v1/"]
    SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS = 365 * 24 * HOUR, True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "__Host-sessionid", "__Host-csrftoken"
    # `preload` lets anyone have the whole domain built into browsers, which takes months to undo.
    SECURE_HSTS_PRELOAD = environment.is_chosen("OBELUS_HSTS_PRELOAD")
    SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W021"]
CSRF_COOKIE_HTTPONLY = True

# In production a session outlasts a day's meetings, and not the night.
SESSION_COOKIE_AGE = round(environment.positive_number("OBELUS_IDLE_HOURS", 8 if PRODUCTION else 336) * HOUR)
OBELUS_SESSION_SECONDS = environment.positive_number("OBELUS_SESSION_HOURS", 24 if PRODUCTION else 720) * HOUR

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "font-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    },
}

# Signing in

OBELUS_SIGN_UP = environment.is_sign_up_open()
OBELUS_REQUIRE_TWO_FACTOR = environment.is_chosen("OBELUS_REQUIRE_TWO_FACTOR")
OBELUS_OIDC = environment.openid_provider()

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.security.passwords.HardToGuess"},
]
PASSWORD_RESET_TIMEOUT = 2 * HOUR  # slow mail, and a meeting

ACCOUNT_ADAPTER = "accounts.joining.views.adapters.Accounts"
ACCOUNT_EMAIL_VERIFICATION = "none"  # it would need mail: see accounts/joining/addresses.py
ACCOUNT_FORMS = {"reset_password_from_key": "accounts.joining.forms.ResetForm"}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_RATE_LIMITS = {"reset_password": "20/m/ip,5/h/key", "signup": "20/h/ip"}  # beside allauth's own
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_REAUTHENTICATION_TIMEOUT = 15 * 60  # time to fill in the form that asked for it
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
MFA_ADAPTER = "accounts.joining.views.adapters.SecondFactors"
MFA_TOTP_ISSUER = "Obelus"
MFA_TOTP_TOLERANCE = 1  # a code that changes while it is typed still counts
SOCIALACCOUNT_ADAPTER = "accounts.joining.views.openid.Identities"
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
SOCIALACCOUNT_LOGIN_ON_GET = True  # the CSP lets no form lead to another site

# Attempts are counted in PostgreSQL, so that a limit holds across processes and machines.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.proxy_count(default=int(PUBLIC_URL.startswith("https://")))
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "django_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},  # at the default of 300, a few guesses would evict the counts
    },
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

# Background work

OBELUS_WEBHOOK_NETWORKS = environment.networks("OBELUS_WEBHOOK_NETWORKS")  # private, yet open to webhooks
# Two clusters, so that mail never waits for a run, nor a run for a slow receiver: one takes the summonses
# of runs/workers.py, and the other every other task. Those are short, and harmless if they are run twice.
DRIVES_RUNS = environment.supervised_as() == "cluster"
TASK_TIMEOUT_SECONDS = 30 if DRIVES_RUNS else 90  # a shift counts from its last sign of life
Q_CLUSTER = {
    "name": "obelus",
    "orm": "default",
    "cache": "process",  # for statistics that it writes twice a second, and nobody reads
    "workers": 2,
    "timeout": TASK_TIMEOUT_SECONDS,
    "retry": TASK_TIMEOUT_SECONDS + 30,  # any less, and a task still running is started again
    "queue_limit": 1,  # a task fetched ahead waits out `retry` if its cluster dies
    "save_limit": -1,  # results would be stored outside row-level security
    "max_attempts": 5,  # `retry` apart: a task may have failed only because the database was restarting
    "broker_class": "config.supervision.brokers.PatientBroker",
    "scheduler": not DRIVES_RUNS,
    "catch_up": False,  # after a week's downtime, an hourly task is run once
}
if DRIVES_RUNS:
    Q_CLUSTER |= {
        "broker_class": "config.supervision.brokers.WakingBroker",
        "poll": 0,
    }  # it does its own waiting

# Mail, logs and metrics

globals().update(environment.email())
EMAIL_TIMEOUT = 10  # seconds; some mail is sent while a page waits
DEFAULT_FROM_EMAIL = f"Obelus <obelus@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"

OBELUS_METRICS_TOKEN = environment.metrics_token()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"()": "config.logs.formatter", "style": environment.log_style(production=PRODUCTION)}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "bs4": {"level": "ERROR"},  # a file that cannot be decoded is refused, with a better message
        "django": {"handlers": [], "level": "ERROR"},  # a 404 is not news, and its path may hold a token
        "accounts.security": {"level": "INFO" if PRODUCTION else "WARNING"},
        "runs": {"level": "INFO" if PRODUCTION and environment.supervised_as() else "WARNING"},
    },
}
