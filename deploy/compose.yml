# aInventory on a LAN, with HTTPS from its own CA. See docs/ainventory/server.md.
name: ainventory

services:
  app:
    image: ainventory
    build: { context: .., target: production }
    restart: unless-stopped
    ports: ["${AINVENTORY_PORT:-8080}:${AINVENTORY_PORT:-8080}"]
    environment:
      AINVENTORY_PORT: ${AINVENTORY_PORT:-8080}
      AINVENTORY_HTTPS: "true"
      # A container cannot see the addresses of its host.
      AINVENTORY_HTTPS_NAMES: ${AINVENTORY_HTTPS_NAMES:?Put the address of this machine in deploy/.env, as in AINVENTORY_HTTPS_NAMES=192.168.1.20}
      AINVENTORY_ADMIN_TOKEN: ${AINVENTORY_ADMIN_TOKEN:-}
      AINVENTORY_SECRET_KEY: ${AINVENTORY_SECRET_KEY:-}
    volumes: ["data:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: json-file, options: { max-size: 10m, max-file: "3" } }

volumes:
  data:
