# Written by soundstage flow verify. Commit it. To take back a decision, delete its line.
version: 1
fingerprints:
  adjust.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria7377794363-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria7377794363-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
    scan.in-stock:
      {
        tag: output,
        role: status,
        name: In stock,
        text: "12",
        path: "div/div/main/div[2]/div[2]/div/section/div[2]/p/output",
        idPath: "#root/div/main/div[2]/div[2]/div/section/div[2]/p/output",
        box: [33, 408, 55, 49],
        near: in stock CAB-0042 · Shelf A Add Take Patch cable,
        others: rkhawigaotrlpr2joxyhtujevef7vdcvlkp4xh8gpve2r7multaxylpdt75izsddxm1vsj5tksw5y7zs,
      }
    scan.take-radio:
      {
        tag: input,
        role: radio,
        name: Take,
        field: _r_l_,
        type: radio,
        path: "div/div/main/div[2]/div[2]/div/section/form/div/label[2]/input",
        idPath: "#root/div/main/div[2]/div[2]/div/section/form/div/label[2]/input",
        box: [121, 473, 85, 44],
        near: Add Count Amount in stock 12,
        others: oxyhxh8gpve2ylpdnridksw5,
      }
    scan.amount-field:
      {
        tag: input,
        role: textbox,
        name: Amount,
        id: react-aria7377794363-_r_n_,
        field: amount,
        type: text,
        classes: react-aria-Input,
        path: "div/div/main/div[2]/div[2]/div/section/form/div[2]/div/input",
        idPath: "#root/div/main/div[2]/div[2]/div/section/form/div[2]/div/input",
        box: [105, 561, 202, 52],
        near: "Amount Note, recipient, serial Add Take Count Move",
        others: lkp4lgow,
      }
    scan.confirm-button:
      {
        tag: button,
        role: button,
        text: Confirm,
        field: intent,
        type: submit,
        classes: button primary,
        path: "div/div/main/div[2]/div[2]/div/section/form/button",
        idPath: "#root/div/main/div[2]/div[2]/div/section/form/button",
        box: [33, 692, 346, 48],
        near: "Note, recipient, serial Home Items Scan Photo Admin",
        others: z8culdsznkzxrozkltaxjj9vxcoyj22fwigajzyvucdtvfery3mv,
      }
    scan.in-stock (2):
      {
        tag: output,
        role: status,
        name: In stock,
        text: "7",
        path: "div/div/main/div[2]/div[2]/div/section/div[2]/p/output",
        idPath: "#root/div/main/div[2]/div[2]/div/section/div[2]/p/output",
        box: [33, 408, 28, 49],
        near: in stock CAB-0042 · Shelf A Add Patch cable,
        others: rkhaqg41wigaotrlpr2joxyhvef7vdcvlkp4xh8gpve2r7multaxpgofwoynylpdt75izsddxm1vl1jzksw5y7zs,
      }
  smoke.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria5031338756-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria5031338756-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
  login.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria6796218708-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria6796218708-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    alert in main:
      {
        tag: div,
        role: alert,
        text: The username or password is wrong.,
        classes: banner bad,
        path: div/main/div/form/div,
        idPath: "#root/main/div/form/div",
        box: [33, 272, 346, 70],
        near: Sign in Username or email,
        others: tzpzhgrlxm1vndc1gziz,
      }
    label "Username or email" (2):
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria9779443199-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password" (2):
      {
        tag: input,
        name: Password,
        id: react-aria9779443199-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
    text "Signed in as Test Member (member)":
      {
        tag: p,
        text: Signed in as Test Member (member),
        classes: muted,
        path: div/div/main/div/div/p,
        idPath: "#root/div/main/div/div/p",
        box: [16, 109, 380, 21],
        near: Dashboard Scan a code New item,
        others: zx5lxm1vq601r5zeput3y7zszsdd,
      }
    link "Account of Test Member":
      {
        tag: a,
        role: link,
        name: Account of Test Member,
        text: Test Member,
        href: /account,
        classes: button quiet account,
        path: "div/div/header/a[2]",
        idPath: "#root/div/header/a[2]",
        box: [358, 6, 48, 48],
        near: Up to date Dashboard,
        others: vferhugcjwd8jj9vltaxnkzxldsz,
      }
    heading "Sign in":
      {
        tag: h1,
        role: heading,
        text: Sign in,
        path: div/main/div/h1,
        idPath: "#root/main/div/h1",
        box: [33, 271, 346, 29],
        near: Username or email aInventory,
        others: hgrlxm1vndc1gziz,
      }
  outbox.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria1271828393-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria1271828393-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
    heading "Crimping tool":
      {
        tag: h1,
        role: heading,
        text: Crimping tool,
        path: div/div/main/div/div/h1,
        idPath: "#root/div/main/div/div/h1",
        box: [76, 90, 260, 29],
        near: Saved Crimping tool 3 aInventory Up to date,
        others: p5l0woynn59ijs0rxm1vqwkcotrlpr2joxyhvef7xh8gy7zsvdcvpve2ucrrskvhvxj9xf1jx8oaqxrgzsdd,
      }
  photo.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria2065755237-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria2065755237-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
  category.flow.yml:
    label "Username or email":
      {
        tag: input,
        role: textbox,
        name: Username or email,
        id: react-aria999998099-_r_1_,
        field: username,
        type: text,
        classes: react-aria-Input,
        path: div/main/div/form/div/div/input,
        idPath: "#root/main/div/form/div/div/input",
        box: [33, 340, 346, 48],
        near: Username or email Password Sign in,
        others: gzizwp7n,
      }
    label "Password":
      {
        tag: input,
        name: Password,
        id: react-aria999998099-_r_7_,
        field: password,
        type: password,
        classes: react-aria-Input,
        path: "div/main/div/form/div[2]/div/input",
        idPath: "#root/main/div/form/div[2]/div/input",
        box: [33, 429, 346, 48],
        near: Password Sign in,
        others: hgrli40k,
      }
    button "Sign in":
      {
        tag: button,
        role: button,
        text: Sign in,
        field: intent,
        type: submit,
        classes: button primary,
        path: div/main/div/form/button,
        idPath: "#root/main/div/form/button",
        box: [33, 493, 346, 48],
      }
    listitem with "Leads & plugs":
      {
        tag: li,
        role: listitem,
        text: Leads & plugs0 items,
        classes: row,
        path: "div/div/main/div[2]/ul/li[6]",
        idPath: "#root/div/main/div[2]/ul/li[6]",
        box: [33, 536, 346, 57],
        near: Fasteners Safety 0 items,
        others: ggrii0yzmigwwgbovpo2gtnsujkqs43kwqp6mww1nia6znxzp5nekq2yn9hhzsddvg1grna9mqp9iue0zcwrxm1vz9v3y7zs,
      }
    button "Delete Leads & plugs":
      {
        tag: button,
        role: button,
        name: Delete Leads & plugs,
        type: button,
        classes: button quiet icon-only,
        path: "div/div/main/div[2]/ul/li[6]/button[2]",
        idPath: "#root/div/main/div[2]/ul/li[6]/button[2]",
        box: [331, 541, 48, 48],
        others: p3jlxmhpjtwtzkx2mpcikh52xswpl32fvvtksu99zfsnptclkohekhz5zlq8xcoyjj9vy9qbltaxw84znkzxoxyhrjgcldszy3mvvferywf8,
      }
    button "Delete" in alertdialog:
      {
        tag: button,
        role: button,
        text: Delete,
        field: intent,
        type: submit,
        classes: button danger,
        path: "div[2]/div/section/form/div/button",
        box: [29, 416, 172, 48],
        near: Consumables 0 items Cancel Computers Delete Leads & plugs? Fasteners,
        others: o5ea,
      }
