ARG NODE_IMAGE=node:24-bookworm-slim
FROM ${NODE_IMAGE}
COPY server.mjs /app/
USER node
CMD ["node", "/app/server.mjs"]
