# Obelus behind Caddy, on one machine. Copy env.example to .env first: see docs/deploying.md.
name: obelus

x-obelus: &obelus
  build: ..
  image: obelus
  pull_policy: build
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{path: obelus.env, required: false}]

x-app-settings: &app-settings
  OBELUS_URL: https://${OBELUS_DOMAIN:?set it in .env}
  OBELUS_SECRET_KEY: ${OBELUS_SECRET_KEY:?set it in .env}
  # The network `back` is inside this machine, and has no way out.
  DATABASE_URL: postgres://obelus_app:${APP_PASSWORD:?set it in .env}@database/obelus?sslmode=disable

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # A failed statement, its error and the row that broke a rule may each quote a brief.
    command: [postgres, -c, log_min_messages=log, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?set it in .env}
      APP_PASSWORD: ${APP_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
      - ./roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    networks: [back]
    healthcheck:
      # Over TCP, which opens only once the roles have been made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=obelus_app, --dbname=obelus]
      interval: 5s
      start_period: 60s

  # The only service that has the owner's password. It migrates and exits; it also backs up and restores.
  admin:
    <<: *obelus
    command: [migrate]
    environment:
      <<: *app-settings
      DATABASE_ADMIN_URL: postgres://obelus_admin:${ADMIN_PASSWORD:?set it in .env}@database/obelus?sslmode=disable
    volumes: [backups:/backups, /tmp]
    networks: [back]
    healthcheck: {disable: true}
    depends_on:
      database: {condition: service_healthy}

  app:
    <<: *obelus
    restart: unless-stopped
    environment: *app-settings
    volumes: [/tmp] # on disk, since an agency's export is assembled there
    networks: [front, back]
    depends_on:
      admin: {condition: service_completed_successfully}

  caddy:
    image: caddy:2
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    environment:
      OBELUS_DOMAIN: ${OBELUS_DOMAIN:?set it in .env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      app: {condition: service_healthy}

networks:
  front:
  back: {internal: true}

volumes:
  backups:
  certificates:
  database:
