# yaml-language-server: $schema=../../dist/flow.schema.json
version: 1
name: A new item leaves the outbox, and reaches the server once
workflow: 5-offline-sync
steps:
  - include: sign-in.yml
  - click: home.new-item-link
  - fill: new-item.name-field
    with: Crimping tool
  - fill: new-item.quantity-field
    with: 3
  - click: new-item.save-item-button
  - expectResponse: POST /api/sync
    status: 200
  - expectVisible: { role: heading, name: Crimping tool }

  - goTo: sync
  - click: sync.sync-now-button
  - expectVisible: shared.up-to-date
  - checkpoint: The server has it once
    call: /api/items
    json: { items: [{ name: Crimping tool, quantity: 3 }] }
