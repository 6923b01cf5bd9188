# The bot at scale. Its settings and three secrets come from .env: see docs/operations.md.
name: yoyak

x-shared-settings: &shared-settings
  YOYAK_SECRET_KEY: ${YOYAK_SECRET_KEY:?put YOYAK_SECRET_KEY in .env, from `openssl rand -hex 32`}
  YOYAK_DATABASE_URL: postgresql://yoyak@postgres/yoyak
  PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env, from `openssl rand -hex 32`}
  YOYAK_REDIS_URL: redis://:${REDIS_PASSWORD:?put REDIS_PASSWORD in .env, from `openssl rand -hex 32`}@redis/0
  YOYAK_DATA_DIR: /data
  YOYAK_HTTP_HOST: 0.0.0.0
  YOYAK_HTTP_PORT: "8080"

x-yoyak: &yoyak
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["models:/cache"]
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }

# A worker is given no platform's token.
x-worker-settings: &worker-settings
  <<: *shared-settings
  YOYAK_ENGINE: ${YOYAK_ENGINE:-}
  YOYAK_MODEL_KO: ${YOYAK_MODEL_KO:-}
  YOYAK_MODEL_EN: ${YOYAK_MODEL_EN:-}
  YOYAK_DEADLINE: ${YOYAK_DEADLINE:-}
  YOYAK_TIMEZONE: ${YOYAK_TIMEZONE:-}
  YOYAK_HTTP_TOKEN: ${YOYAK_HTTP_TOKEN:-}
  YOYAK_LOG_FORMAT: ${YOYAK_LOG_FORMAT:-}

services:
  bot:
    <<: *yoyak
    env_file: .env
    environment:
      <<: *shared-settings
      YOYAK_EMBEDDED_WORKER: "false"
      YOYAK_WEBHOOK_HOST: 0.0.0.0
      YOYAK_WEBHOOK_PORT: "8081"
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8081:8081"]

  worker:
    <<: *yoyak
    command: [worker, --port, "8080"]
    environment: *worker-settings

  gpu-worker:
    <<: *yoyak
    profiles: [gpu]
    build: { context: ., args: { DEVICE: cuda } }
    command: [worker, --port, "8080"]
    environment:
      <<: *worker-settings
      YOYAK_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: >-
      redis-server --requirepass ${REDIS_PASSWORD} --appendonly yes --appendfsync always --save ""
      --maxmemory 1gb --maxmemory-policy noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 12

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: yoyak
      POSTGRES_PASSWORD: *postgres-password
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that creates the database listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, yoyak]
      interval: 5s
      retries: 12

volumes:
  models:
  redis:
  postgres:
