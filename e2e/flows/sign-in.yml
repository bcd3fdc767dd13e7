# yaml-language-server: $schema=../../dist/flow.schema.json
version: 1
secrets: [ADMIN_PASSWORD]
variables:
  user: admin
  password: ${ADMIN_PASSWORD}
steps:
  - goTo: /login
  - fill: { label: Username or email }
    with: ${user}
  - fill: { label: Password }
    with: ${password}
  - click: { role: button, name: Sign in }
  - waitFor: shared.up-to-date
