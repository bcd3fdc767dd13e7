services:
  shop:
    image: ${IMAGE:-shop}
    ports: ["127.0.0.1:${SHOP_PORT:-}:8080"]
    x-ready: /health
    x-process:
      command: ${COMMAND:-node app.mjs}
      environment: { PORT: "${SHOP_PORT:-}", BUG: "${BUG:-}", DEAD_PORT: "${DEAD_PORT:-}" }
