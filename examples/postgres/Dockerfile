ARG NODE_IMAGE=node:24-bookworm-slim

# Debian's PostgreSQL as it comes, with nothing of Soundstage in the image.
FROM ${NODE_IMAGE} AS db
RUN apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql \
  && rm -rf /var/lib/apt/lists/*
COPY db/postgres.sh /usr/local/bin/
USER postgres
CMD ["sh", "/usr/local/bin/postgres.sh"]

FROM ${NODE_IMAGE} AS app
WORKDIR /srv
RUN npm install --no-audit --no-fund pg@8
COPY app app
USER node
CMD ["node", "app/server.mjs"]
