# A proxy that learns its routes from the engine.
services:
  proxy:
    image: traefik:3
    command: [--providers.docker]
    ports: ["80:80"]
    volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]

  shop:
    image: shop
    labels:
      traefik.http.routers.shop.rule: Host(`localhost`)
