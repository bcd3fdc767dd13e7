# Written by soundstage flow smoke, which replaces this file while it has this line.
version: 1
name: Every page opens
workflow: 2-scan-adjust
tags:
  - "@smoke"
steps:
  - include: sign-in.yml

  - goTo: home
  - expectResponse: GET /
    status: 200
  - expectVisible: home.dashboard-heading
  - expectUrl: home

  - goTo: sync
  - expectResponse: GET /sync
    status: 200
  - expectVisible: sync.sync-heading
  - expectUrl: sync

  - goTo: account
  - expectResponse: GET /account
    status: 200
  - expectVisible: account.account-heading
  - expectUrl: account

  - goTo: items
  - expectResponse: GET /items
    status: 200
  - expectVisible: items.items-heading
  - expectUrl: items

  - goTo: scan
  - expectResponse: GET /scan
    status: 200
  - expectVisible: scan.scan-heading
  - expectUrl: scan

  - goTo: onboard
  - expectResponse: GET /onboard
    status: 200
  - expectVisible: onboard.add-from-a-photo-heading
  - expectUrl: onboard

  - goTo: admin
  - expectResponse: GET /admin
    status: 200
  - expectVisible: admin.admin-heading
  - expectUrl: admin

  - goTo: new-item
  - expectResponse: GET /new-item
    status: 200
  - expectVisible: new-item.new-item-heading
  - expectUrl: new-item

  - goTo: places
  - expectResponse: GET /places
    status: 200
  - expectVisible: places.places-heading
  - expectUrl: places

  - goTo: audit
  - expectResponse: GET /audit
    status: 200
  - expectVisible: audit.audit-log-heading
  - expectUrl: audit

  - goTo: import
  - expectResponse: GET /import
    status: 200
  - expectVisible: import.import-and-export-heading
  - expectUrl: import

  - goTo: labels
  - expectResponse: GET /labels
    status: 200
  - expectVisible: labels.labels-heading
  - expectUrl: labels

  - goTo: admin-ai
  - expectResponse: GET /admin/ai
    status: 200
  - expectVisible: admin-ai.ai-heading
  - expectUrl: admin-ai

  - goTo: admin-identity
  - expectResponse: GET /admin/identity
    status: 200
  - expectVisible: admin-identity.identity-heading
  - expectUrl: admin-identity

  - goTo: admin-ldap
  - expectResponse: GET /admin/ldap
    status: 200
  - expectVisible: admin-ldap.ldap-heading
  - expectUrl: admin-ldap

  - goTo: admin-database
  - expectResponse: GET /admin/database
    status: 200
  - expectVisible: admin-database.database-heading
  - expectUrl: admin-database

  - goTo: admin-categories
  - expectResponse: GET /admin/categories
    status: 200
  - expectVisible: admin-categories.categories-heading
  - expectUrl: admin-categories
