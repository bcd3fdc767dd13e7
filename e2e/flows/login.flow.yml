# yaml-language-server: $schema=../../dist/flow.schema.json
version: 1
name: A wrong password is refused, the right one signs in, and signing out ends it
workflow: 1-login
secrets: [MEMBER_PASSWORD]
steps:
  - goTo: /login
  - fill: { label: Username or email }
    with: member
  - fill: { label: Password }
    with: not-the-password
  - press: Enter
  - expectResponse: POST /api/session
    status: 401
  - expectVisible: { role: alert, within: { role: main } }

  - include: sign-in.yml
    with: { user: member, password: "${MEMBER_PASSWORD}" }
  - expectVisible: { text: Signed in as Test Member (member) }
  - expectHidden: shared.admin-link

  - click: { role: link, name: Account of Test Member }
  - click: account.sign-out-button
  - expectVisible: { role: heading, name: Sign in }
  - checkpoint: The server no longer knows this browser
    call: /api/items
    status: 401
