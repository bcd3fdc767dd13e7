# yaml-language-server: $schema=../../dist/flow.schema.json
version: 1
name: A category is added, and deleted after a question
workflow: 4-admin-settings
variables:
  category: Leads & plugs
steps:
  - include: sign-in.yml
  - goTo: admin-categories
  - fill: admin-categories.new-category-field
    with: ${category}
  - click: admin-categories.add-button
  - expectText: { role: listitem, hasText: "${category}" }
    contains: 0 items

  - click: { role: button, name: "Delete ${category}" }
  - click: { role: button, name: Delete, within: { role: alertdialog } }
  - expectHidden: { role: listitem, hasText: "${category}" }
  - reload
  - expectCount: { role: listitem, within: { role: main } }
    equals: 8
