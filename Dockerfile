# Obelus for production. deploy/compose.yaml runs it behind Caddy: see docs/deploying.md.
FROM python:3.13-slim-trixie AS build
WORKDIR /source
# The libraries first, so that a change to Obelus does not install them again.
COPY constraints.txt pyproject.toml ./
RUN python -m venv /opt/obelus \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" >/tmp/needed.txt \
    && /opt/obelus/bin/pip install --no-cache-dir --constraint constraints.txt --requirement /tmp/needed.txt
COPY . .
RUN /opt/obelus/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim-trixie
# For `backup` and `restore`. Its major version must be the server's, in deploy/compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home obelus \
    && install --directory --owner obelus --mode 700 /backups
COPY --from=build /opt/obelus /opt/obelus
ENV PATH=/opt/obelus/bin:$PATH OBELUS_HOME=/tmp/obelus PYTHONUNBUFFERED=1
USER 10001
WORKDIR /backups
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["obelus"]
CMD ["up", "--host", "0.0.0.0", "--port", "8000"]
