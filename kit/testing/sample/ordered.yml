# A database that is slow to listen, a migration that needs it, and an app that needs the migration.
# As with the official database images, the health check passes before the port is open.

x-sample: &sample
  image: soundstage-sample
  labels: { soundstage.restartable: "false" }
  entrypoint: [node, /app/service.mjs]

services:
  web:
    <<: *sample
    ports: [{ target: 8080, published: "${WEB_PORT:-}", host_ip: 127.0.0.1 }]
    env_file: ordered.env
    environment: { HOST: 0.0.0.0, PORT: 8080, PEER: "http://db:8080", FROM_BOTH: environment }
    depends_on:
      db: { condition: service_started }
      migrate: { condition: service_completed_successfully }
    x-process:
      command: node service.mjs
      environment: { HOST: 127.0.0.1, PORT: "${WEB_PORT:-}", PEER: "http://127.0.0.1:${DB_PORT:-}" }

  migrate:
    image: soundstage-sample
    labels: { soundstage.restartable: "${JOB_IS_WRAPPED:-false}" }
    entrypoint: ${JOB_ENTRYPOINT:-env}
    command: [node, /app/service.mjs]
    environment: { MODE: "${JOB_MODE:-job}", PEER: "http://db:8080" }
    depends_on:
      db: { condition: service_healthy }
    x-process:
      command: node service.mjs
      environment: { PEER: "http://127.0.0.1:${DB_PORT:-}" }

  db:
    <<: *sample
    ports: ["127.0.0.1:${DB_PORT:-}:8080"]
    environment: { HOST: 0.0.0.0, PORT: 8080, MODE: slow }
    healthcheck: { test: "true", interval: 1h }
    x-process:
      command: node service.mjs
      environment: { HOST: 127.0.0.1, PORT: "${DB_PORT:-}" }
