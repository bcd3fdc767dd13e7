# A server and a job that differ only in their restart policies, in the long spelling.
services:
  web:
    image: shop
    ports: ["127.0.0.1:${WEB_PORT:-}:8080"]
    deploy: { restart_policy: { condition: on-failure } }
    x-process:
      command: [node, -e, "require('http').createServer((_, reply) => reply.end('ok')).listen(process.env.PORT)"]
      environment: { PORT: "${WEB_PORT:-}" }

  make-tenant:
    image: shop
    deploy: { restart_policy: { condition: none } }
    x-process:
      command: [node, -e, "console.log('the tenant is made')"]
