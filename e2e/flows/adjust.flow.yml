# yaml-language-server: $schema=../../dist/flow.schema.json
version: 1
name: Taking stock after a scan is stored
workflow: 2-scan-adjust
variables:
  barcode: 4000000000013
steps:
  - include: sign-in.yml
  - click: shared.scan-link
  - fill: scan.code-field
    with: ${barcode}
  - click: scan.find-button
  - expectText: scan.in-stock
    equals: 12

  - check: scan.take-radio
  - fill: scan.amount-field
    with: 5
  - click: scan.confirm-button
  - expectResponse: POST /api/sync
    status: 200
  - expectText: scan.in-stock
    equals: 7
  - checkpoint: The server has the new quantity
    call: /api/lookup?code=${barcode}
    json: { items: [{ name: Patch cable, quantity: 7 }] }
