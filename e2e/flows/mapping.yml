# Written by soundstage map. Rename, change, add or delete elements as you like: it keeps your edits.
version: 1
viewport: { width: 412, height: 839 }
pages:
  home:
    path: /
    title: Dashboard · aInventory
    elements:
      dashboard-heading:
        locator: { role: heading, name: Dashboard }
        fingerprint: { tag: h1, role: heading, text: Dashboard, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: Signed in as Test Admin (admin), near: Signed in as Test Admin (admin) aInventory Scan a code New item, others: sx0zxm1vikzhnkzxtcp5ir6wjd0my7zsumlphh9skzmah3myx505gplaixlvx6rau139keqcvvpqkevitaqwj4zgpgd6qk7vg5poq3d9ye7dqm7zzghlpqeu }
      scan-a-code-link:
        locator: { role: link, name: Scan a code }
        fingerprint: { tag: a, role: link, text: Scan a code, href: /scan, classes: button primary, path: 'div/div/main/div[2]/a', idPath: '#root/div/main/div[2]/a', box: [ 16, 146, 196, 48 ], context: New item, near: New item Signed in as Test Admin (admin) 10 1 Dashboard, others: v8hpgxqqhugclfhevferxujyy3mvksealux1si6su8fdldsznkzxltaxkmj7jj9vxcoyk223 }
      new-item-link:
        locator: { role: link, name: New item }
        fingerprint: { tag: a, role: link, text: New item, href: /new-item, classes: button, path: 'div/div/main/div[2]/a[2]', idPath: '#root/div/main/div[2]/a[2]', box: [ 222, 146, 174, 48 ], context: Scan a code, near: Scan a code Signed in as Test Admin (admin) 1 2 Dashboard, others: xujygxqqvfery3mvjwd8v8hplfhelux1kseasi6su8fdjj9vltaxxcoynkzxkmj7ldszk223 }
      10-items-link:
        locator: { role: link, name: 10 Items }
        fingerprint: { tag: a, role: link, name: 10 Items, text: 10Items, href: /items, classes: card figure, path: 'div/div/main/div[3]/a', idPath: '#root/div/main/div[3]/a', box: [ 16, 210, 119, 92 ], context: 1 Low stock 2 Places, near: Scan a code 1 Low stock Running low, others: jwd8gxqqlfhehugcxujyvferkseay3mvlux1si6su8fdldsznkzxltaxkmj7jj9vxcoyk223 }
      1-low-stock-link:
        locator: { role: link, name: 1 Low stock }
        fingerprint: { tag: a, role: link, name: 1 Low stock, text: 1Low stock, href: /items?shelf=low, classes: card figure, path: 'div/div/main/div[3]/a[2]', idPath: '#root/div/main/div[3]/a[2]', box: [ 147, 210, 119, 92 ], context: 10 Items 2 Places, near: Scan a code New item 2 Places 10 Running low, others: hugcxujyv8hpjwd8lfhevfery3mvlux1kseasi6su8fdltaxnkzxjj9vldszkmj7xcoyk223 }
      2-places-link:
        locator: { role: link, name: 2 Places }
        fingerprint: { tag: a, role: link, name: 2 Places, text: 2Places, href: /places, classes: card figure, path: 'div/div/main/div[3]/a[3]', idPath: '#root/div/main/div[3]/a[3]', box: [ 277, 210, 119, 92 ], context: 10 Items 1 Low stock, near: New item 1 Running low Low stock, others: hugcgxqqvfery3mvv8hpjwd8lfhelux1kseasi6su8fdjj9vxcoyltaxnkzxkmj7ldszk223 }
      running-low-region:
        locator: { role: region, name: Running low }
        fingerprint: { tag: section, role: region, name: Running low, text: Running lowNitrile glovesGL-100 · Shelf A3 short of 5Low2, classes: card stack, path: 'div/div/main/div[4]/section', idPath: '#root/div/main/div[4]/section', box: [ 16, 318, 380, 156 ], context: 'Latest changes Audit log Created : Diode in Shelf A / Box 7 Seed · Jan 1, 2027, 12:46 AM +80 0 → 80 Created : Capacitor ', near: Latest changes Audit log Items Low stock Places, others: nkzxikzhir6wixlvtcp5sx0zu139keqczx5lvvpqkevitaqwx505kzmaj4zgxm1vpgd6qk7vye7dy7zsqm7zzghlg5poq3d9pqeuzsddhz2qy0d8rwv0qa1d }
      running-low-heading:
        locator: { role: heading, name: Running low }
        fingerprint: { tag: h2, role: heading, text: Running low, id: _r_0_, classes: grow, path: 'div/div/main/div[4]/section/div/h2', idPath: '#root/div/main/div[4]/section/div/h2', box: [ 33, 335, 346, 26 ], context: Nitrile gloves GL-100 · Shelf A 3 short of 5 Low 2, near: Nitrile gloves Low GL-100 · Shelf A, others: tqngumlphh9snkzxh3mygplaikzhir6wixlvtcp5u139keqcvvpqkevisx0ztaqwzx5lx505j4zgkzmapgd6qk7vx6raxm1vye7dg5poqm7zzghly7zsq3d9 }
      running-low-list:
        locator: { role: list, name: Running low }
        fingerprint: { tag: ul, role: list, name: Running low, text: Nitrile glovesGL-100 · Shelf A3 short of 5Low2, classes: list links, path: 'div/div/main/div[4]/section/ul', idPath: '#root/div/main/div[4]/section/ul', box: [ 33, 376, 346, 81 ], context: Running low, near: Running low Latest changes, others: kni8nkzxixlvikzhir6wu139keqcvvpqkevitcp5taqwj4zgpgd6qk7vsx0zx505zx5lkzmaye7dqm7zzghlg5poxm1vq3d9pqeuzsddhz2qy0d8y7zsrwv0 }
      latest-changes-region:
        locator: { role: region, name: Latest changes }
        fingerprint: { tag: section, role: region, name: Latest changes, text: 'Latest changesAudit logCreated: Diode in Shelf A / Box 7 Seed · Jan 1, 2027, 12:46 AM+800 → 80Created: Capacitor 100n in', classes: card stack, path: 'div/div/main/div[4]/section[2]', idPath: '#root/div/main/div[4]/section[2]', box: [ 16, 490, 380, 446 ], context: Running low Nitrile gloves GL-100 · Shelf A 3 short of 5 Low 2, near: Home Items Scan Photo Admin 3 short of 5, others: gplah3myhh9sjd0mumlpnkzxikzhir6wzsddtcp5x6rax505kzmasx0zzx5lxm1vy7zs }
      latest-changes-heading:
        locator: { role: heading, name: Latest changes }
        fingerprint: { tag: h2, role: heading, text: Latest changes, id: _r_1_, classes: grow, path: 'div/div/main/div[4]/section[2]/div/h2', idPath: '#root/div/main/div[4]/section[2]/div/h2', box: [ 33, 507, 263, 26 ], context: Audit log, near: 'Audit log Created: Diode in Shelf A / Box 7 Seed ·', others: u139keqcvvpqkevitaqwgplah3myj4zgpgd6qk7vhh9sjd0mumlpye7dqm7zzghlnkzxzsddir6wikzhy0d8rwv0qa1dg5potcp5q3d9x6rapqeuhz2qkzma }
      audit-log-link:
        locator: { role: link, name: Audit log }
        fingerprint: { tag: a, role: link, text: Audit log, href: /audit, path: 'div/div/main/div[4]/section[2]/div/a', idPath: '#root/div/main/div[4]/section[2]/div/a', box: [ 308, 508, 71, 23 ], context: Latest changes, near: 'Latest changes Created: Diode in Shelf A / Box 7 Seed ·', others: kseasi6sxcoyjj9vu8fdxujylfheltaxgxqqkmj7nkzxhugck223ldszv8hpjwd8y3mvvfer }
      changes-list:
        locator: { role: list, name: Changes }
        fingerprint: { tag: ul, role: list, name: Changes, text: 'Created: Diode in Shelf A / Box 7 Seed · Jan 1, 2027, 12:46 AM+800 → 80Created: Capacitor 100n in Shelf A / Box 7 Seed ·', classes: list, path: 'div/div/main/div[4]/section[2]/ul', idPath: '#root/div/main/div[4]/section[2]/ul', box: [ 33, 549, 346, 371 ], context: Latest changes Audit log, near: Home Items Scan Photo Admin Latest changes Audit log, others: ixlvgplah3myhh9sjd0mumlpzsddnkzxir6wikzhx6ratcp5kzmax505sx0zzx5lxm1vy7zs }
    offered: jkffymnuk7ssuf5nqwoqzs69zktjvqgngm0fwdh7l9q8qk2xmav0
  sync:
    path: /sync
    title: Sync · aInventory
    elements:
      sync-heading:
        locator: { role: heading, name: Sync }
        fingerprint: { tag: h1, role: heading, text: Sync, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 90, 216, 29 ], context: Nothing is waiting The server has all your changes., near: Sync now Nothing is waitingThe server has all your changes. aInventory, others: k2adxm1vinioy7zszsdd }
      sync-now-button:
        locator: { role: button, name: Sync now }
        fingerprint: { tag: button, role: button, text: Sync now, type: button, classes: button, path: div/div/main/div/button, idPath: '#root/div/main/div/button', box: [ 244, 80, 152, 48 ], context: Sync, near: Sync Nothing is waitingThe server has all your changes. aInventory Up to, others: vfery3mvjj9vltaxxcoynkzxldsz }
    offered: mxqesma8
  account:
    path: /account
    title: Account · aInventory
    elements:
      account-heading:
        locator: { role: heading, name: Account }
        fingerprint: { tag: h1, role: heading, text: Account, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: Test Admin admin · admin · local account This device System Light Dark Beep at each scan Password Current password New p, near: Test Admin aInventory Up to date, others: rt36xm1vitu4q8kqy7zspgq8knqtrnnzzo2zymy0gzizuz0xwac2i8dqzsdd }
      test-admin-region:
        locator: { role: region, name: Test Admin }
        fingerprint: { tag: section, role: region, name: Test Admin, text: Test Adminadmin · admin · local accountSign out, classes: card stack, path: div/div/main/section, idPath: '#root/div/main/section', box: [ 16, 125, 380, 160 ], context: Account This device System Light Dark Beep at each scan Password Current password New password At least 10 characters., near: Account This device, others: h38axm1vq8kqpgq8knqty7zsrnnzzo2zymy0gzizuz0xwac2i8dqzsdd }
      test-admin-heading:
        locator: { role: heading, name: Test Admin }
        fingerprint: { tag: h2, role: heading, text: Test Admin, id: _r_0_, classes: grow, path: div/div/main/section/div/h2, idPath: '#root/div/main/section/div/h2', box: [ 33, 142, 346, 26 ], context: admin · admin · local account, near: admin · local account Account, others: itu4h38axm1vq8kqpgq8knqtrnnzy7zszo2zymy0gzizuz0xwac2i8dqzsdd }
      sign-out-button:
        locator: { role: button, name: Sign out }
        fingerprint: { tag: button, role: button, text: Sign out, type: button, classes: button, path: div/div/main/section/button, idPath: '#root/div/main/section/button', box: [ 33, 220, 346, 48 ], context: Test Admin admin · admin · local account, near: admin · local account This device, others: vfery3mvlwy7rjgcldsznkzxltaxjj9vxcoy }
      this-device-region:
        locator: { role: region, name: This device }
        fingerprint: { tag: section, role: region, name: This device, text: This deviceSystemLightDarkBeep at each scan, classes: card stack, path: 'div/div/main/section[2]', idPath: '#root/div/main/section[2]', box: [ 16, 301, 380, 190 ], context: Account Test Admin admin · admin · local account Password Current password New password At least 10 characters., near: Sign out Password, others: itu4rt36gzizh38auz0xxm1vwac2y7zsi8dqzsdd }
      this-device-heading:
        locator: { role: heading, name: This device }
        fingerprint: { tag: h2, role: heading, text: This device, id: _r_1_, classes: grow, path: 'div/div/main/section[2]/div/h2', idPath: '#root/div/main/section[2]/div/h2', box: [ 33, 318, 346, 26 ], context: System Light Dark Beep at each scan, near: System Light Dark Sign out, others: pgq8knqtzo2zrnnzitu4rt36gzizymy0h38auz0xxm1vwac2y7zsi8dqzsdd }
      system-radio:
        locator: { role: radio, name: System }
        fingerprint: { tag: input, role: radio, name: System, field: _r_2_, type: radio, path: 'div/div/main/section[2]/div[2]/label/input', idPath: '#root/div/main/section[2]/div[2]/label/input', box: [ 36, 363, 113, 44 ], context: System, near: Light This device Beep at each scan, others: zo2zrnnzymy0 }
      light-radio:
        locator: { role: radio, name: Light }
        fingerprint: { tag: input, role: radio, name: Light, field: _r_2_, type: radio, path: 'div/div/main/section[2]/div[2]/label[2]/input', idPath: '#root/div/main/section[2]/div[2]/label[2]/input', box: [ 149, 363, 113, 44 ], context: Light, near: System Dark This device Beep at each scan, others: knqtymy0zo2z }
      dark-radio:
        locator: { role: radio, name: Dark }
        fingerprint: { tag: input, role: radio, name: Dark, field: _r_2_, type: radio, path: 'div/div/main/section[2]/div[2]/label[3]/input', idPath: '#root/div/main/section[2]/div[2]/label[3]/input', box: [ 263, 363, 113, 44 ], context: Dark, near: Light This device Beep at each scan, others: rnnzknqtzo2z }
      beep-at-each-scan-checkbox:
        locator: { role: checkbox, name: Beep at each scan }
        fingerprint: { tag: input, role: checkbox, name: Beep at each scan, type: checkbox, path: 'div/div/main/section[2]/label/input', idPath: '#root/div/main/section[2]/label/input', box: [ 33, 438, 24, 24 ], context: Beep at each scan, near: System, others: knqtq7zprnnzymy0 }
      password-region:
        locator: { role: region, name: Password }
        fingerprint: { tag: section, role: region, name: Password, text: PasswordCurrent passwordNew passwordAt least 10 characters.Change password, classes: card stack, path: 'div/div/main/section[3]', idPath: '#root/div/main/section[3]', box: [ 16, 507, 380, 325 ], context: Account Test Admin admin · admin · local account This device System Light Dark Beep at each scan, near: Home Items Scan Photo Admin Beep at each scan, others: zo2zknqtpgq8q8kqrnnzzsddymy0itu4rt36h38axm1vy7zs }
      password-heading:
        locator: { role: heading, name: Password }
        fingerprint: { tag: h2, role: heading, text: Password, id: _r_3_, classes: grow, path: 'div/div/main/section[3]/div/h2', idPath: '#root/div/main/section[3]/div/h2', box: [ 33, 524, 346, 26 ], context: Current password New password At least 10 characters., near: Current password Beep at each scan, others: uz0xzo2zwac2knqtpgq8rnnzq8kqi8dqzsddymy0itu4rt36h38axm1vy7zs }
      current-password-field:
        locator: { label: Current password }
        fingerprint: { tag: input, name: Current password, id: _r_4_, field: currentPassword, type: password, path: 'div/div/main/section[3]/form/div/div/input', idPath: '#root/div/main/section[3]/form/div/div/input', box: [ 33, 590, 346, 48 ], context: Current password, near: Current password New Password, others: wac2wp7n }
      new-password-field:
        locator: { label: New password }
        fingerprint: { tag: input, name: New password, id: _r_5_, field: password, type: password, path: 'div/div/main/section[3]/form/div[2]/div/input', idPath: '#root/div/main/section[3]/form/div[2]/div/input', box: [ 33, 679, 346, 48 ], context: New password At least 10 characters., near: New password At least 10 characters. Change, others: uz0xtwcz }
      change-password-button:
        locator: { role: button, name: Change password }
        fingerprint: { tag: button, role: button, text: Change password, field: intent, type: submit, classes: button primary, path: 'div/div/main/section[3]/form/button', idPath: '#root/div/main/section[3]/form/button', box: [ 33, 767, 346, 48 ], context: Current password New password At least 10 characters., near: Home Items Scan Photo Admin At least 10 characters., others: ldsznkzxltaxjj9vxcoynxd2vfery3mv }
    offered: ng8jx1njnnhhu333z0m0pgb6x2abwdrtzpc0yooon6wtr4g1w0l1rg92m77u
  items:
    path: /items
    title: Items · aInventory
    elements:
      items-heading:
        locator: { role: heading, name: Items }
        fingerprint: { tag: h1, role: heading, text: Items, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 90, 157, 29 ], context: New item, near: Search aInventory, others: h8egxm1vkj0vhbfkir6wy7zsvm0ihh54k223s7vnlsgats5jsi6skbasqnzhkseazp28hqbfv4uvkmj7yzjzumhyihszmwghzqgpyp8yumlpvj1whh9sh3my }
      import-and-export-link:
        locator: { role: link, name: Import and export }
        fingerprint: { tag: a, role: link, name: Import and export, href: /import, classes: button icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 185, 80, 48, 48 ], context: Items New item, near: Items New item Search aInventory Up to date, others: hugcvfery3mvk05xlux1x505ullvkt9pvb1rkhqmln43lfheki9wltaxjj9vnkzxxcoyldszv4n9sg52xhzs }
      new-item-link:
        locator: { role: link, name: New item }
        fingerprint: { tag: a, role: link, text: New item, href: /new-item, classes: button primary, path: 'div/div/main/div/a[2]', idPath: '#root/div/main/div/a[2]', box: [ 245, 80, 151, 48 ], context: Items, near: Search aInventory Up to date, others: oin3vfery3mvlux1k05xx505ullvkt9pvb1rkhqmln43lfhejj9vltaxxcoyki9wnkzxldszv4n9sg52xhzs }
      search-field:
        locator: { role: searchbox, name: Search }
        fingerprint: { tag: input, role: searchbox, name: Search, id: _r_0_, field: q, type: search, placeholder: 'Name, number, place or category', path: 'div/div/main/div[2]/div/input', idPath: '#root/div/main/div[2]/div/input', box: [ 16, 169, 380, 48 ], context: Search, near: Search All Low stock Archived New item Items }
      all-radio:
        locator: { role: radio, name: All }
        fingerprint: { tag: input, role: radio, name: All, field: _r_1_, type: radio, path: 'div/div/main/div[3]/label/input', idPath: '#root/div/main/div[3]/label/input', box: [ 19, 236, 125, 44 ], context: All, near: Low stock Places Labels, others: ir6ws7vn }
      low-stock-radio:
        locator: { role: radio, name: Low stock }
        fingerprint: { tag: input, role: radio, name: Low stock, field: _r_1_, type: radio, path: 'div/div/main/div[3]/label[2]/input', idPath: '#root/div/main/div[3]/label[2]/input', box: [ 144, 236, 125, 44 ], context: Low stock, near: All Archived Labels Audit log Places, others: s7vnhbfk }
      archived-radio:
        locator: { role: radio, name: Archived }
        fingerprint: { tag: input, role: radio, name: Archived, field: _r_1_, type: radio, path: 'div/div/main/div[3]/label[3]/input', idPath: '#root/div/main/div[3]/label[3]/input', box: [ 268, 236, 125, 44 ], context: Archived, near: Low stock Audit log Labels, others: ir6whbfk }
      places-link:
        locator: { role: link, name: Places }
        fingerprint: { tag: a, role: link, text: Places, href: /places, classes: button quiet, path: 'div/div/main/div[4]/a', idPath: '#root/div/main/div[4]/a', box: [ 16, 291, 104, 48 ], context: Labels Audit log, near: All Labels Low stock Cable tape, others: ullvk05xkt9pvb1rlux1khqmoin3hugcln43vferlfhey3mvki9wldsznkzxltaxv4n9jj9vxcoysg52xhzs }
      labels-link:
        locator: { role: link, name: Labels }
        fingerprint: { tag: a, role: link, text: Labels, href: /labels, classes: button quiet, path: 'div/div/main/div[4]/a[2]', idPath: '#root/div/main/div[4]/a[2]', box: [ 142, 291, 104, 48 ], context: Places Audit log, near: All Low stock Archived Places Audit log Cable tape, others: x505lux1ullvkt9poin3vb1rhugckhqmvferln43y3mvlfheki9wltaxnkzxjj9vldszxcoyv4n9sg52xhzs }
      audit-log-link:
        locator: { role: link, name: Audit log }
        fingerprint: { tag: a, role: link, text: Audit log, href: /audit, classes: button quiet, path: 'div/div/main/div[4]/a[3]', idPath: '#root/div/main/div[4]/a[3]', box: [ 268, 291, 128, 48 ], context: Places Labels, near: Low stock Archived Labels 9, others: k05xhugcoin3ullvx505kt9pvfery3mvvb1rkhqmln43lfhejj9vxcoyltaxnkzxki9wldszv4n9sg52xhzs }
      items-list:
        locator: { role: list, name: Items }
        fingerprint: { tag: ul, role: list, name: Items, text: Cable tapeTP-19 · Shelf A9 Capacitor 100nC-100N · Shelf A / Box 7250 DiodeD-4148 · Shelf A / Box 780 Fuse 5 AFU-5010 · S, classes: list links, path: 'div/div/main/div[5]/ul', idPath: '#root/div/main/div[5]/ul', box: [ 33, 364, 346, 648 ], context: Items New item Search All Low stock Archived Places Labels Audit log, near: Home Items Scan Photo Admin Places Labels Audit log, others: hbfkkj0vir6wh8egs7vnqq6exm1vy7zszsdd }
    offered: i5a3n353k7sszyzrxe22u1xyyvextjdvyv9gqk2xjddn
  scan:
    path: /scan
    title: Scan · aInventory
    elements:
      scan-heading:
        locator: { role: heading, name: Scan }
        fingerprint: { tag: h1, role: heading, text: Scan, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 91, 160, 29 ], context: One item Batch, near: One item Use camera photo aInventory, others: xm1vlkp4t75iylpdr7muy7zsksw5zsdd }
      one-item-radio:
        locator: { role: radio, name: One item }
        fingerprint: { tag: input, role: radio, name: One item, field: _r_0_, type: radio, path: 'div/div/main/div/div[2]/label/input', idPath: '#root/div/main/div/div[2]/label/input', box: [ 191, 83, 101, 44 ], context: One item, near: Batch Scan Use camera photo aInventory Up to date, others: ksw5 }
      batch-radio:
        locator: { role: radio, name: Batch }
        fingerprint: { tag: input, role: radio, name: Batch, field: _r_0_, type: radio, path: 'div/div/main/div/div[2]/label[2]/input', idPath: '#root/div/main/div/div[2]/label[2]/input', box: [ 292, 83, 101, 44 ], context: Batch, near: One item Use photo Up to date, others: ylpd }
      use-camera-button:
        locator: { role: button, name: Use camera }
        fingerprint: { tag: button, role: button, text: Use camera, type: button, classes: button primary, path: 'div/div/main/div[2]/div/div/button', idPath: '#root/div/main/div[2]/div/div/button', box: [ 33, 163, 167, 48 ], context: Use photo, near: 'Use photo Barcode, part number or serial One item Scan', others: vferucdtrjgcy3mvldsznkzxltaxjj9vxcoy }
      use-photo-field:
        locator: { label: Use photo }
        fingerprint: { tag: input, name: Use photo, type: file, classes: unseen, path: 'div/div/main/div[2]/div/div/label/input', idPath: '#root/div/main/div[2]/div/div/label/input', box: [ 295, 187, 1, 1 ], context: Use photo, near: 'Barcode, part number or serial' }
      code-field:
        locator: { role: textbox, name: "Barcode, part number or serial" }
        fingerprint: { tag: input, role: textbox, name: 'Barcode, part number or serial', id: _r_1_, field: code, type: text, path: 'div/div/main/div[2]/div/form/div/div/input', idPath: '#root/div/main/div[2]/div/form/div/div/input', box: [ 33, 252, 290, 48 ], context: 'Barcode, part number or serial', near: 'Barcode, part number or serial Use camera photo' }
      # These show only after a scan.
      in-stock:
        locator: { role: status, name: In stock }
      take-radio:
        locator: { role: radio, name: Take }
      amount-field:
        locator: { role: textbox, name: Amount }
      confirm-button:
        locator: { role: button, name: Confirm }
      find-button:
        locator: { role: button, name: Find }
        fingerprint: { tag: button, role: button, name: Find, field: intent, type: submit, classes: button icon-only, path: 'div/div/main/div[2]/div/form/div/div/button', idPath: '#root/div/main/div[2]/div/form/div/div/button', box: [ 331, 252, 48, 48 ], context: 'Barcode, part number or serial', near: 'Barcode, part number or serial Use photo', others: y3mvvferjzyvxcoyjj9vltaxnkzxldsz }
    offered: nx4di5d3oy2ngahto02cofb6nec2
  onboard:
    path: /onboard
    title: Add from a photo · aInventory
    elements:
      add-from-a-photo-heading:
        locator: { role: heading, name: Add from a photo }
        fingerprint: { tag: h1, role: heading, text: Add from a photo, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: 'Items Boxes Reading photos needs a Gemini or Claude key, which an admin can add under Admin, AI . Until then, you type t', near: aInventory Items Boxes Up to date, others: r2j1xm1vnkzxhz93nkziy7zspajqw58snmaysjhtzsdd }
      items-radio:
        locator: { role: radio, name: Items }
        fingerprint: { tag: input, role: radio, name: Items, field: _r_0_, type: radio, path: 'div/div/main/div[2]/div/label/input', idPath: '#root/div/main/div[2]/div/label/input', box: [ 36, 145, 170, 44 ], context: Items, near: 'Boxes Reading photos needs a Gemini or Claude key, which an admin', others: nkzi }
      boxes-radio:
        locator: { role: radio, name: Boxes }
        fingerprint: { tag: input, role: radio, name: Boxes, field: _r_0_, type: radio, path: 'div/div/main/div[2]/div/label[2]/input', idPath: '#root/div/main/div[2]/div/label[2]/input', box: [ 206, 145, 170, 44 ], context: Boxes, near: 'Items Reading photos needs a Gemini or Claude key, which an admin', others: nkzx }
      main-status:
        locator: { role: status, within: { role: main } }
        fingerprint: { tag: div, role: status, text: 'Reading photos needs a Gemini or Claude key, which an admin can add under Admin, AI. Until then, you type the details yo', classes: banner, path: 'div/div/main/div[2]/div[2]', idPath: '#root/div/main/div[2]/div[2]', box: [ 33, 208, 346, 117 ], context: 'Items Boxes Photograph the part or its label A model suggests name, part number and category. Nothing is saved until you', near: 'Photograph the part or its labelA model suggests name, number and category.', others: nkzxr2j1t846pajqnkzixm1vw58sy7zsnmaysjhtzsdd }
      admin-ai-link:
        locator: { role: link, name: "Admin, AI" }
        fingerprint: { tag: a, role: link, text: 'Admin, AI', href: /admin/ai, path: 'div/div/main/div[2]/div[2]/div/a', idPath: '#root/div/main/div[2]/div[2]/div/a', box: [ 164, 268, 77, 19 ], context: 'Reading photos needs a Gemini or Claude key, which an admin can add under . Until then, you type the details yourself.', others: vfery3mvltaxnkzxjj9vldszxcoy }
      take-a-photo-field:
        locator: { label: Take a photo }
        fingerprint: { tag: input, name: Take a photo, type: file, classes: unseen, path: 'div/div/main/div[2]/div[4]/label/input', idPath: '#root/div/main/div[2]/div[4]/label/input', box: [ 206, 593, 1, 1 ], context: Take a photo, near: 'Choose files Photograph the part or its labelA model suggests name, number', others: sjht }
      choose-files-field:
        locator: { label: Choose files }
        fingerprint: { tag: input, name: Choose files, type: file, classes: unseen, path: 'div/div/main/div[2]/div[4]/label[2]/input', idPath: '#root/div/main/div[2]/div[4]/label[2]/input', box: [ 206, 651, 1, 1 ], context: Choose files, near: Take a photo, others: nmay }
    offered: vua6qhs3neyyi0kikw09rn6hx998
  admin:
    path: /admin
    title: Admin · aInventory
    elements:
      admin-heading:
        locator: { role: heading, name: Admin }
        fingerprint: { tag: h1, role: heading, text: Admin, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: 'Identity People, roles and sign-ins AI The model that reads photos LDAP Sign-in through your directory Database Back up ', near: aInventory Identity Up to date, others: ln42zq2hxm1vj7fcj0orxfvcje75qnu7qee2y7zswlq4h477zz8iljmaw8iky2n0zcwriue0zsdd }
      managers-list:
        locator: { role: list, name: Managers }
        fingerprint: { tag: ul, role: list, name: Managers, text: 'IdentityPeople, roles and sign-insAIThe model that reads photosLDAPSign-in through your directoryDatabaseBack up and res', classes: tiles, path: div/div/main/ul, idPath: '#root/div/main/ul', box: [ 16, 125, 380, 474 ], context: Admin, near: Admin, others: xcoyxm1vy7zszsdd }
      identity-people-roles-and-sign-link:
        locator: { role: link, name: "Identity People, roles and sign-ins" }
        fingerprint: { tag: a, role: link, name: 'Identity People, roles and sign-ins', text: 'IdentityPeople, roles and sign-ins', href: /admin/identity, classes: card row, path: div/div/main/ul/li/a, idPath: '#root/div/main/ul/li/a', box: [ 16, 125, 380, 82 ], near: Admin AI, others: m47mw6zyvferqbsmy3mvsssbldsznkzxltaxjj9vxcoy }
      identity-heading:
        locator: { role: heading, name: Identity }
        fingerprint: { tag: h2, role: heading, text: Identity, path: div/div/main/ul/li/a/div/h2, idPath: '#root/div/main/ul/li/a/div/h2', box: [ 93, 143, 254, 26 ], context: 'People, roles and sign-ins', near: 'People, roles and sign-ins Admin', others: j0orje75xcoyxfvcqnu7xm1vqee2wlq4y7zsh477zz8iljmaw8iky2n0zcwriue0zsdd }
      ai-the-model-that-reads-link:
        locator: { role: link, name: AI The model that reads photos }
        fingerprint: { tag: a, role: link, name: AI The model that reads photos, text: AIThe model that reads photos, href: /admin/ai, classes: card row, path: 'div/div/main/ul/li[2]/a', idPath: '#root/div/main/ul/li[2]/a', box: [ 16, 223, 380, 82 ], near: 'People, roles and sign-ins LDAP', others: mqi2w6zyqbsmsssbvfery3mvldsznkzxltaxjj9vxcoy }
      ai-heading:
        locator: { role: heading, name: AI }
        fingerprint: { tag: h2, role: heading, text: AI, path: 'div/div/main/ul/li[2]/a/div/h2', idPath: '#root/div/main/ul/li[2]/a/div/h2', box: [ 93, 241, 254, 26 ], context: The model that reads photos, near: The model that reads photos, others: qnu7j0orj7fcwlq4qee2h477zq2hxcoyzz8iljmaw8ikxm1vy7zsy2n0zcwriue0zsdd }
      ldap-sign-in-through-your-link:
        locator: { role: link, name: LDAP Sign-in through your directory }
        fingerprint: { tag: a, role: link, name: LDAP Sign-in through your directory, text: LDAPSign-in through your directory, href: /admin/ldap, classes: card row, path: 'div/div/main/ul/li[3]/a', idPath: '#root/div/main/ul/li[3]/a', box: [ 16, 321, 380, 82 ], near: The model that reads photos Database, others: m47mqbsmmqi2sssbvferldsznkzxy3mvltaxjj9vxcoy }
      ldap-heading:
        locator: { role: heading, name: LDAP }
        fingerprint: { tag: h2, role: heading, text: LDAP, path: 'div/div/main/ul/li[3]/a/div/h2', idPath: '#root/div/main/ul/li[3]/a/div/h2', box: [ 93, 339, 254, 26 ], context: Sign-in through your directory, near: Sign-in through your directory, others: h477qnu7je75ljmazz8iw8ikxfvcj0ory2n0j7fczcwriue0zq2hxcoyxm1vy7zszsdd }
      database-back-up-and-restore-link:
        locator: { role: link, name: Database Back up and restore all data }
        fingerprint: { tag: a, role: link, name: Database Back up and restore all data, text: DatabaseBack up and restore all data, href: /admin/database, classes: card row, path: 'div/div/main/ul/li[4]/a', idPath: '#root/div/main/ul/li[4]/a', box: [ 16, 419, 380, 82 ], near: Sign-in through your directory Categories, others: w6zysssbm47mmqi2ldsznkzxltaxjj9vvferxcoyy3mv }
      database-heading:
        locator: { role: heading, name: Database }
        fingerprint: { tag: h2, role: heading, text: Database, path: 'div/div/main/ul/li[4]/a/div/h2', idPath: '#root/div/main/ul/li[4]/a/div/h2', box: [ 93, 437, 254, 26 ], context: Back up and restore all data, near: Back up and restore all data, others: w8ikh477wlq4zcwry2n0iue0qee2qnu7je75xfvcj0orj7fczq2hzsddxcoyxm1vy7zs }
      categories-how-items-are-grouped-link:
        locator: { role: link, name: Categories How items are grouped }
        fingerprint: { tag: a, role: link, name: Categories How items are grouped, text: CategoriesHow items are grouped, href: /admin/categories, classes: card row, path: 'div/div/main/ul/li[5]/a', idPath: '#root/div/main/ul/li[5]/a', box: [ 16, 517, 380, 82 ], near: Back up and restore all data, others: qbsmw6zyldsznkzxm47mltaxjj9vmqi2xcoyvfery3mv }
      categories-heading:
        locator: { role: heading, name: Categories }
        fingerprint: { tag: h2, role: heading, text: Categories, path: 'div/div/main/ul/li[5]/a/div/h2', idPath: '#root/div/main/ul/li[5]/a/div/h2', box: [ 93, 535, 254, 26 ], context: How items are grouped, near: How items are grouped, others: iue0w8ikljmazz8ih477wlq4qee2zsddqnu7je75xfvcj0orj7fczq2hxcoyxm1vy7zs }
    offered: nmt7xge0o7eeqcrpscwqv7v3rzvfzh7wmtx3n5gcx5yblhye
  new-item:
    path: /new-item
    title: New item · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /items, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 80, 48, 48 ], context: New item, near: New item Name aInventory, others: vfery3mvjvf6rjgcldsznkzxltaxjj9vxcoy }
      new-item-heading:
        locator: { role: heading, name: New item }
        fingerprint: { tag: h1, role: heading, text: New item, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 90, 320, 29 ], context: 'Name Part number Category Barcode Quantity Unit Minimum Usual place A new place is made as you name it, such as Lab / Dr', near: Name aInventory, others: xtffxm1vxukhy7zsqwn7prs2zz31hyirvl6gmcvbya1ql7ixzsdd }
      name-field:
        locator: { role: textbox, name: Name }
        fingerprint: { tag: input, role: textbox, name: Name, id: _r_0_, field: name, type: text, path: 'div/div/main/div[2]/form/div/div/input', idPath: '#root/div/main/div[2]/form/div/div/input', box: [ 33, 186, 346, 48 ], context: Name, near: Name Part number Category, others: xukhusozprs2zcupqwn7knj2zz31lmwfhyirjsvxvl6goyqrmcvbw8wal7ixpuo6 }
      part-number-field:
        locator: { role: textbox, name: Part number }
        fingerprint: { tag: input, role: textbox, name: Part number, id: _r_1_, field: partNumber, type: text, path: 'div/div/main/div[2]/form/div[2]/div/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div/div/input', box: [ 33, 275, 167, 48 ], context: Part number, near: Part number Category Barcode Quantity, others: xtffvp7cprs2zcuphyirjsvxqwn7knj2zz31lmwfvl6goyqrmcvbw8wal7ixpuo6 }
      category-field:
        locator: { role: combobox, name: Category }
        fingerprint: { tag: input, role: combobox, name: Category, id: _r_2_, field: category, type: text, path: 'div/div/main/div[2]/form/div[2]/div[2]/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div[2]/div/input', box: [ 212, 275, 167, 48 ], context: Category, near: Category Part number Barcode Quantity, others: zz31lmwfvl6goyqrxukhusozxtffvp7cprs2zcuphyirjsvxmcvbw8wal7ixpuo6 }
      barcode-field:
        locator: { role: textbox, name: Barcode }
        fingerprint: { tag: input, role: textbox, name: Barcode, id: _r_3_, field: barcodes, type: text, path: 'div/div/main/div[2]/form/div[2]/div[3]/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div[3]/div/input', box: [ 33, 364, 167, 48 ], context: Barcode, near: Barcode Quantity Unit Minimum, others: xukhusozhyirjsvxmcvbw8waxtffvp7czz31lmwfqwn7knj2vl6goyqrl7ixpuo6 }
      quantity-field:
        locator: { role: textbox, name: Quantity }
        fingerprint: { tag: input, role: textbox, name: Quantity, id: _r_4_, field: quantity, type: text, path: 'div/div/main/div[2]/form/div[2]/div[4]/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div[4]/div/input', box: [ 212, 364, 167, 48 ], context: Quantity, near: Quantity Barcode Unit Minimum, others: qwn7knj2vl6goyqrprs2zcupxukhusozhyirjsvxmcvbw8waxtffvp7cl7ixpuo6 }
      unit-field:
        locator: { role: textbox, name: Unit }
        fingerprint: { tag: input, role: textbox, name: Unit, id: _r_5_, field: unit, type: text, placeholder: 'pcs, m, kg', path: 'div/div/main/div[2]/form/div[2]/div[5]/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div[5]/div/input', box: [ 33, 453, 167, 48 ], context: Unit, near: Unit Minimum Usual place, others: mcvbw8waprs2zcupxukhusozvl6goyqrzz31lmwfl7ixpuo6qwn7knj2xtffvp7c }
      minimum-field:
        locator: { role: textbox, name: Minimum }
        fingerprint: { tag: input, role: textbox, name: Minimum, id: _r_6_, field: minimum, type: text, path: 'div/div/main/div[2]/form/div[2]/div[6]/div/input', idPath: '#root/div/main/div[2]/form/div[2]/div[6]/div/input', box: [ 212, 453, 167, 48 ], context: Minimum, near: Minimum Unit Usual place, others: zz31lmwfqwn7knj2hyirjsvxmcvbw8waprs2zcupxukhusozl7ixpuo6xtffvp7c }
      usual-place-field:
        locator: { role: combobox, name: Usual place }
        fingerprint: { tag: input, role: combobox, name: Usual place, id: _r_7_, field: location, type: text, path: 'div/div/main/div[2]/form/div[3]/div/input', idPath: '#root/div/main/div[2]/form/div[3]/div/input', box: [ 33, 541, 346, 48 ], context: 'Usual place A new place is made as you name it, such as Lab / Drawer 3.', near: 'Usual place A new is made as you name it, such Lab', others: hyirjsvxl7ixpuo6prs2zcupvl6goyqrzz31lmwfxukhusozqwn7knj2xtffvp7c }
      description-field:
        locator: { role: textbox, name: Description }
        fingerprint: { tag: textarea, role: textbox, name: Description, id: _r_8_, field: description, path: 'div/div/main/div[2]/form/div[4]/div/textarea', idPath: '#root/div/main/div[2]/form/div[4]/div/textarea', box: [ 33, 674, 346, 68 ], context: Description, near: Description Save item Home Items Scan Photo Admin A new place is, others: mcvbw8wahyirjsvxvl6goyqrprs2zcupzz31lmwfxukhusozqwn7knj2xtffvp7c }
      save-item-button:
        locator: { role: button, name: Save item }
        fingerprint: { tag: button, role: button, text: Save item, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/form/div[5]/button', idPath: '#root/div/main/div[2]/form/div[5]/button', box: [ 33, 758, 346, 48 ], context: 'Name Part number Category Barcode Quantity Unit Minimum Usual place A new place is made as you name it, such as Lab / Dr', near: Home Items Scan Photo Admin, others: ldsznkzxltaxjj9vxcoyywf8vfery3mv }
    offered: ord2w7mysatgt86uguyshm9ajg41qxkzs59skj4wjyogne6e
  places:
    path: /places
    title: Places · aInventory
    elements:
      places-heading:
        locator: { role: heading, name: Places }
        fingerprint: { tag: h1, role: heading, text: Places, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: 'Rooms, shelves and boxes', near: 'Rooms, shelves and boxes aInventory Up to date', others: hceqxm1vnsd9s2p1gzejw5frw0rmy7zsxtffwg46ndqrzsdd }
      places-list:
        locator: { role: list, name: Places }
        fingerprint: { tag: ul, role: list, name: Places, text: Shelf AShelf A / Box 7, classes: list links, path: 'div/div/main/div[2]/div/ul', idPath: '#root/div/main/div[2]/div/ul', box: [ 33, 163, 346, 125 ], context: New place Name Kind Inside, near: 'Rooms, shelves and boxes New place', others: hceqv8bgxm1vw0rmxtffy7zswg46ndqrzsdd }
      shelf-a-link:
        locator: { role: link, name: Shelf A }
        fingerprint: { tag: a, role: link, text: Shelf A, href: /places/shelf, classes: row, path: 'div/div/main/div[2]/div/ul/li/a', idPath: '#root/div/main/div[2]/div/ul/li/a', box: [ 33, 163, 346, 62 ], near: 'Shelf A / Box 7 Rooms, shelves and boxes', others: y63cvfery3mvoms5rjgcldsznkzxltaxjj9vxcoy }
      box-shelf-a-box-7-link:
        locator: { role: link, name: Box Shelf A / Box 7 }
        fingerprint: { tag: a, role: link, name: Box Shelf A / Box 7, text: Shelf A / Box 7, href: /places/box, classes: row, path: 'div/div/main/div[2]/div/ul/li[2]/a', idPath: '#root/div/main/div[2]/div/ul/li[2]/a', box: [ 33, 226, 346, 62 ], near: Shelf A New place, others: s2p1vferoms5rjgcy3mvldsznkzxltaxjj9vxcoy }
      new-place-region:
        locator: { role: region, name: New place }
        fingerprint: { tag: section, role: region, name: New place, text: New placeNameKindBoxRoom or shelfInsideNothingShelf AShelf A / Box 7Add place, classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 321, 380, 301 ], context: Shelf A Shelf A / Box 7, others: w5frgzejs2p1x505hceqxm1vy7zszsdd }
      new-place-heading:
        locator: { role: heading, name: New place }
        fingerprint: { tag: h2, role: heading, text: New place, id: _r_0_, classes: grow, path: 'div/div/main/div[2]/section/div/h2', idPath: '#root/div/main/div[2]/section/div/h2', box: [ 33, 338, 346, 26 ], context: Name Kind Inside, near: Name, others: xtffw5frgzejwg46s2p1x505ndqrhceqxm1vy7zszsdd }
      name-field:
        locator: { role: textbox, name: Name }
        fingerprint: { tag: input, role: textbox, name: Name, id: _r_1_, field: name, type: text, path: 'div/div/main/div[2]/section/form/div/div/input', idPath: '#root/div/main/div[2]/section/form/div/div/input', box: [ 33, 404, 346, 48 ], context: Name, near: Name Kind Inside New place }
      kind-field:
        locator: { role: combobox, name: Kind }
        fingerprint: { tag: select, role: combobox, name: Kind, id: _r_2_, field: kind, path: 'div/div/main/div[2]/section/form/div[2]/div/select', idPath: '#root/div/main/div[2]/section/form/div[2]/div/select', box: [ 33, 493, 167, 48 ], context: Kind, near: Kind Inside Add place, others: ndqrk8ms }
      inside-field:
        locator: { role: combobox, name: Inside }
        fingerprint: { tag: select, role: combobox, name: Inside, id: _r_3_, field: parentId, path: 'div/div/main/div[2]/section/form/div[2]/div[2]/select', idPath: '#root/div/main/div[2]/section/form/div[2]/div[2]/select', box: [ 212, 493, 167, 48 ], context: Inside, near: Inside Kind Add place, others: wg46gjof }
      add-place-button:
        locator: { role: button, name: Add place }
        fingerprint: { tag: button, role: button, text: Add place, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/section/form/div[3]/button', idPath: '#root/div/main/div[2]/section/form/div[3]/button', box: [ 33, 557, 346, 48 ], context: Name Kind Inside, others: ldsznkzxltaxjj9vy63cxcoys2p1vfery3mv }
    offered: wcqpu9ltt41bnw6fmfd0tg30satgu7ciyl04mce0
  items-detail:
    path: /items/:id
    example: /items/gl-100
    title: Nitrile gloves · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /items, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 80, 48, 48 ], context: Nitrile gloves, near: Nitrile gloves 2 aInventory, others: vferrozkz8cugj55y3mvlavzrjgcj22fndd5ldsznkzxltaxjj9vxcoy }
      nitrile-gloves-heading:
        locator: { role: heading, name: Nitrile gloves }
        fingerprint: { tag: h1, role: heading, text: Nitrile gloves, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 90, 260, 29 ], context: '2 in stock Low Add Take Count Move Amount Note, recipient, serial Note Recipient Serial Lot Expiry Details Part number G', near: 2 aInventory, others: n59ijs0rxm1votrlpr2joxyhvef7xh8gy7zsvdcvpve2x6raucrrxukht0ozmcvbs2p1vl6gxo58kf1jw7q1skvhgqzfzsddxf1ju139ijdpx9berm0ataqw }
      edit-link:
        locator: { role: link, name: Edit }
        fingerprint: { tag: a, role: link, name: Edit, href: /items/gl-100/edit, classes: button icon-only, path: 'div/div/main/div/a[2]', idPath: '#root/div/main/div/a[2]', box: [ 348, 80, 48, 48 ], context: Nitrile gloves, near: Nitrile gloves Up to date Low, others: y3mvvferj22fywf8rozkz8cundd5lavzrjgcxcoyjj9vltaxnkzxldsz }
      stock-region:
        locator: { role: region, name: Stock }
        fingerprint: { tag: section, role: region, name: Stock, text: '2 in stockLowAddTakeCountMoveAmountNote, recipient, serialNoteRecipientSerialLotExpiryConfirm', classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 144, 380, 362 ], context: Details Part number GL-100 Usual place Shelf A Minimum 5 Barcodes 012345678905 Label code ABMEKJD7NZC History Created in, near: Nitrile gloves Details, others: hh9sxm1vy7zsucrrxukht0ozmcvbs2p1vl6gxo58kf1jw7q1skvhgqzfzsddxf1ju139ijdpx9berm0ataqwq9wuqcjy }
      in-stock-status:
        locator: { role: status, name: In stock }
        fingerprint: { tag: output, role: status, name: In stock, text: '2', path: 'div/div/main/div[2]/section/div/p/output', idPath: '#root/div/main/div[2]/section/div/p/output', box: [ 33, 157, 28, 49 ], context: in stock, near: in stock Add Nitrile gloves, others: jb3notrlpr2joxyhhh9svef7vdcvxm1vxh8gy7zspve2x6raucrrxukht0ozmcvbs2p1vl6gxo58kf1jw7q1skvhgqzfzsddxf1ju139ijdpx9berm0ataqw }
      add-radio:
        locator: { role: radio, name: Add }
        fingerprint: { tag: input, role: radio, name: Add, field: _r_0_, type: radio, path: 'div/div/main/div[2]/section/form/div/label/input', idPath: '#root/div/main/div[2]/section/form/div/label/input', box: [ 36, 222, 85, 44 ], context: Add, near: Take 2 Amount in stock, others: vef7xh8gpve2 }
      take-radio:
        locator: { role: radio, name: Take }
        fingerprint: { tag: input, role: radio, name: Take, field: _r_0_, type: radio, path: 'div/div/main/div[2]/section/form/div/label[2]/input', idPath: '#root/div/main/div[2]/section/form/div/label[2]/input', box: [ 121, 222, 85, 44 ], context: Take, near: Add Count Amount in stock, others: oxyhxh8gpve2 }
      count-radio:
        locator: { role: radio, name: Count }
        fingerprint: { tag: input, role: radio, name: Count, field: _r_0_, type: radio, path: 'div/div/main/div[2]/section/form/div/label[3]/input', idPath: '#root/div/main/div[2]/section/form/div/label[3]/input', box: [ 206, 222, 85, 44 ], context: Count, near: Take Move Amount Low, others: vef7pve2oxyh }
      move-radio:
        locator: { role: radio, name: Move }
        fingerprint: { tag: input, role: radio, name: Move, field: _r_0_, type: radio, path: 'div/div/main/div[2]/section/form/div/label[4]/input', idPath: '#root/div/main/div[2]/section/form/div/label[4]/input', box: [ 291, 222, 85, 44 ], context: Move, near: Count Amount Low, others: xh8gvef7oxyh }
      one-less-button:
        locator: { role: button, name: One less }
        fingerprint: { tag: button, role: button, name: One less, type: button, classes: button icon-only, path: 'div/div/main/div[2]/section/form/div[2]/div/button', idPath: '#root/div/main/div[2]/section/form/div[2]/div/button', box: [ 33, 309, 64, 52 ], context: Amount, near: 'Amount Note, recipient, serial Add Take', others: z8culavzrjgcywf8j22fvferndd5gj55y3mvldsznkzxltaxjj9vxcoy }
      amount-field:
        locator: { role: textbox, name: Amount }
        fingerprint: { tag: input, role: textbox, name: Amount, id: _r_1_, field: amount, type: text, path: 'div/div/main/div[2]/section/form/div[2]/div/input', idPath: '#root/div/main/div[2]/section/form/div[2]/div/input', box: [ 105, 309, 202, 52 ], context: Amount, near: 'Amount Note, recipient, serial Add Take Count Move' }
      one-more-button:
        locator: { role: button, name: One more }
        fingerprint: { tag: button, role: button, name: One more, type: button, classes: button icon-only, path: 'div/div/main/div[2]/section/form/div[2]/div/button[2]', idPath: '#root/div/main/div[2]/section/form/div[2]/div/button[2]', box: [ 315, 309, 64, 52 ], context: Amount, near: 'Amount Note, recipient, serial Count Move', others: ndd5gj55rozkz8cuy3mvlavzrjgcvferywf8xcoyjj9vltaxnkzxldsz }
      note-recipient-serial-button:
        locator: { text: "Note, recipient, serial" }
        fingerprint: { tag: summary, role: button, text: 'Note, recipient, serial', path: 'div/div/main/div[2]/section/form/details/summary', idPath: '#root/div/main/div[2]/section/form/details/summary', box: [ 33, 378, 346, 47 ], context: Note Recipient Serial Lot Expiry, near: Confirm, others: lavzrjgcrozkj22fywf8ndd5ldsznkzxvferltaxgj55jj9vy3mvxcoy }
      confirm-button:
        locator: { role: button, name: Confirm }
        fingerprint: { tag: button, role: button, text: Confirm, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/section/form/button', idPath: '#root/div/main/div[2]/section/form/button', box: [ 33, 441, 346, 48 ], context: 'Add Take Count Move Amount Note, recipient, serial Note Recipient Serial Lot Expiry', near: 'Note, recipient, serial', others: z8curozkj22fndd5ldsznkzxywf8ltaxjj9vxcoyvfergj55y3mv }
      details-region:
        locator: { role: region, name: Details }
        fingerprint: { tag: section, role: region, name: Details, text: DetailsPart numberGL-100Usual placeShelf AMinimum5Barcodes012345678905Label codeABMEKJD7NZC, classes: card stack, path: 'div/div/main/div[2]/div/section', idPath: '#root/div/main/div[2]/div/section', box: [ 16, 522, 380, 246 ], context: 'History Created in Shelf A Seed · Jan 1, 2027, 12:46 AM +2 0 → 2', near: Home Items Scan Photo Admin Confirm History, others: vdcvzsddxf1joxyhotrlpr2jvef7u139ijdpx9berm0an59itaqwxh8gjs0rpve2q9wuhh9sqcjyx6raxm1vy7zs }
      details-heading:
        locator: { role: heading, name: Details }
        fingerprint: { tag: h2, role: heading, text: Details, id: _r_7_, classes: grow, path: 'div/div/main/div[2]/div/section/div/h2', idPath: '#root/div/main/div[2]/div/section/div/h2', box: [ 33, 550, 286, 26 ], context: Part number GL-100 Usual place Shelf A Minimum 5 Barcodes 012345678905 Label code ABMEKJD7NZC, near: Part number GL-100, others: xukhmcvbvl6gt0ozs2p1kf1jxo58skvhw7q1gqzfzsddxf1jvdcvu139ijdpx9berm0ataqwoxyhotrlpr2jvef7n59ixh8gq9wujs0rqcjypve2hh9sx6ra }
      print-its-label-link:
        locator: { role: link, name: Print its label }
        fingerprint: { tag: a, role: link, name: Print its label, href: /labels?item=gl-100, classes: button quiet icon-only, path: 'div/div/main/div[2]/div/section/div/a', idPath: '#root/div/main/div[2]/div/section/div/a', box: [ 331, 539, 48, 48 ], context: Details, near: Details GL-100 Shelf A Confirm, others: j22fxcoyjj9vltaxlavzrjgcz8cunkzxrozkldszgj55y3mvvferywf8 }
      history-region:
        locator: { role: region, name: History }
        fingerprint: { tag: section, role: region, name: History, text: 'HistoryCreated in Shelf A Seed · Jan 1, 2027, 12:46 AM+20 → 2', classes: card stack, path: 'div/div/main/div[2]/div/section[2]', idPath: '#root/div/main/div[2]/div/section[2]', box: [ 16, 784, 380, 140 ], context: Details Part number GL-100 Usual place Shelf A Minimum 5 Barcodes 012345678905 Label code ABMEKJD7NZC, near: Home Items Scan Photo Admin Label code ABMEKJD7NZC, others: zsddskvhkf1jvl6ggqzfmcvbw7q1xo58xukhs2p1t0ozucrrvdcvoxyhotrlpr2jvef7xh8gn59ipve2js0rx6rahh9sxm1vy7zs }
      history-heading:
        locator: { role: heading, name: History }
        fingerprint: { tag: h2, role: heading, text: History, id: _r_8_, classes: grow, path: 'div/div/main/div[2]/div/section[2]/div/h2', idPath: '#root/div/main/div[2]/div/section[2]/div/h2', box: [ 33, 801, 346, 26 ], context: 'Created in Shelf A Seed · Jan 1, 2027, 12:46 AM +2 0 → 2', near: Home Items Scan Photo Admin Created in Shelf A Seed · Jan, others: zsddu139ijdpx9berm0askvhtaqwkf1jvl6ggqzfw7q1mcvbxo58xukhs2p1t0ozucrrq9wuqcjyvdcvoxyhotrlpr2jvef7xh8gn59ipve2js0rx6rahh9s }
      changes-list:
        locator: { role: list, name: Changes }
        fingerprint: { tag: ul, role: list, name: Changes, text: 'Created in Shelf A Seed · Jan 1, 2027, 12:46 AM+20 → 2', classes: list, path: 'div/div/main/div[2]/div/section[2]/ul', idPath: '#root/div/main/div[2]/div/section[2]/ul', box: [ 33, 842, 346, 64 ], context: History, near: Home Items Scan Photo Admin History, others: xf1jzsddskvhkf1jgqzfvl6gw7q1mcvbxo58xukhs2p1t0ozucrrvdcvoxyhotrlpr2jvef7xh8gn59ipve2js0rx6rahh9sxm1vy7zs }
    offered: ord2v94bjssyu18vg11nhu05rsdiivd9gn07lch7he8cgc0inf9jmpx6p6zhn1h1v34ivh2lg6uymav0
  audit:
    path: /audit
    title: Audit log · aInventory
    elements:
      audit-log-heading:
        locator: { role: heading, name: Audit log }
        fingerprint: { tag: h1, role: heading, text: Audit log, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 80, 380, 29 ], context: Every change. Nothing here can be edited., near: Every change. Nothing here can be edited. aInventory Search Up to date, others: rcvlxm1vh8egwg46y6fiy7zsntywu139m7cuy875lmwkshffyk8fppm0g5r5jak5pqxbnneokeqcvvpqkevitaqwzsddj4zgpgd6qk7vg5poq3d9pqeuye7d }
      search-field:
        locator: { role: searchbox, name: Search }
        fingerprint: { tag: input, role: searchbox, name: Search, id: _r_0_, field: q, type: search, placeholder: 'Person, item, recipient, serial, note', path: 'div/div/main/div[2]/div/div/input', idPath: '#root/div/main/div[2]/div/div/input', box: [ 16, 171, 380, 48 ], context: Search, near: Search Kind Every change. Nothing here can be edited., others: y6fil8qantywxhdz }
      kind-field:
        locator: { role: combobox, name: Kind }
        fingerprint: { tag: select, role: combobox, name: Kind, id: _r_1_, field: action, path: 'div/div/main/div[2]/div[2]/select', idPath: '#root/div/main/div[2]/div[2]/select', box: [ 16, 255, 380, 48 ], context: Kind, near: Kind From To }
      from-field:
        locator: { label: From }
        fingerprint: { tag: input, name: From, id: _r_2_, field: from, type: date, path: 'div/div/main/div[2]/div[3]/div/input', idPath: '#root/div/main/div[2]/div[3]/div/input', box: [ 16, 340, 184, 48 ], context: From, near: From To Signed in, others: h8egp0l2ntywxhdz }
      to-field:
        locator: { label: To }
        fingerprint: { tag: input, name: To, id: _r_3_, field: to, type: date, path: 'div/div/main/div[2]/div[4]/div/input', idPath: '#root/div/main/div[2]/div[4]/div/input', box: [ 212, 340, 184, 48 ], context: To, near: To From, others: y6fil8qah8egp0l2 }
      changes-list:
        locator: { role: list, name: Changes }
        fingerprint: { tag: ul, role: list, name: Changes, text: 'Signed in Test Admin · Jan 1, 2027, 12:46 AMDeleted a backup backup: ainventory-2027-01-01T00-46-42.972Z-before-restore.', classes: list, path: 'div/div/main/div[3]/ul', idPath: '#root/div/main/div[3]/ul', box: [ 33, 421, 346, 1184 ], context: Audit log Every change. Nothing here can be edited. Search Kind From To, near: Home Items Scan Photo Admin, others: y6fiwg46ntywh8egrcvllux1zsddxm1vy7zs }
    offered: u8vpzyzru7cipldarlwlmav0
  import:
    path: /import
    title: Import and export · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /items, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 80, 48, 48 ], context: Import and export, near: Import and export aInventory, others: vfery3mvxraeq0j2ldsznkzxltaxjj9vxcoy }
      import-and-export-heading:
        locator: { role: heading, name: Import and export }
        fingerprint: { tag: h1, role: heading, text: Import and export, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 90, 320, 29 ], context: 'Import A CSV, TSV or Excel file of up to 50 MB, with a row for each item. Exports of Homebox, Snipe-IT, Part-DB and Inve', near: Import aInventory, others: uuefxm1vtzd0y7zsztdygqdcig4xzsdd }
      import-region:
        locator: { role: region, name: Import }
        fingerprint: { tag: section, role: region, name: Import, text: 'ImportA CSV, TSV or Excel file of up to 50 MB, with a row for each item. Exports of Homebox, Snipe-IT, Part-DB and Inven', classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 144, 380, 255 ], context: 'Export Every item on the server, with its barcodes and its stock in each place. Edit the file and import it again to cha', near: Import and export Export, others: oin3xm1vgqdcy7zsig4xzsdd }
      import-heading:
        locator: { role: heading, name: Import }
        fingerprint: { tag: h2, role: heading, text: Import, id: _r_0_, classes: grow, path: 'div/div/main/div[2]/section/div/h2', idPath: '#root/div/main/div[2]/section/div/h2', box: [ 33, 161, 346, 26 ], context: 'A CSV, TSV or Excel file of up to 50 MB, with a row for each item. Exports of Homebox, Snipe-IT, Part-DB and InvenTree w', near: 'A CSV, TSV or Excel file of up to 50 MB, with', others: tzd0oin3xm1vztdygqdcy7zsig4xzsdd }
      choose-a-file-field:
        locator: { label: Choose a file }
        fingerprint: { tag: input, name: Choose a file, type: file, classes: unseen, path: 'div/div/main/div[2]/section/label/input', idPath: '#root/div/main/div[2]/section/label/input', box: [ 206, 358, 1, 1 ], context: Choose a file, near: 'A CSV, TSV or Excel file of up to 50 MB, with' }
      export-region:
        locator: { role: region, name: Export }
        fingerprint: { tag: section, role: region, name: Export, text: 'ExportEvery item on the server, with its barcodes and its stock in each place. Edit the file and import it again to chan', classes: card stack, path: 'div/div/main/div[2]/section[2]', idPath: '#root/div/main/div[2]/section[2]', box: [ 16, 415, 380, 313 ], context: 'Import A CSV, TSV or Excel file of up to 50 MB, with a row for each item. Exports of Homebox, Snipe-IT, Part-DB and Inve', near: Choose a file, others: ztdytzd0uuefoin3zsddxm1vy7zs }
      export-heading:
        locator: { role: heading, name: Export }
        fingerprint: { tag: h2, role: heading, text: Export, id: _r_1_, classes: grow, path: 'div/div/main/div[2]/section[2]/div/h2', idPath: '#root/div/main/div[2]/section[2]/div/h2', box: [ 33, 432, 346, 26 ], context: 'Every item on the server, with its barcodes and its stock in each place. Edit the file and import it again to change man', near: 'Every item on the server, with its barcodes and stock in each', others: ig4xztdytzd0uuefoin3zsddxm1vy7zs }
      export-for-excel-link:
        locator: { role: link, name: Export for Excel }
        fingerprint: { tag: a, role: link, text: Export for Excel, href: /api/export.xlsx, classes: button, path: 'div/div/main/div[2]/section[2]/div[2]/a', idPath: '#root/div/main/div[2]/section[2]/div[2]/a', box: [ 33, 606, 346, 48 ], context: Export as CSV, near: 'Export as CSV Every item on the server, with its barcodes and', others: q0j2ldsznkzxltaxjj9vxcoyywf8vfery3mv }
      export-as-csv-link:
        locator: { role: link, name: Export as CSV }
        fingerprint: { tag: a, role: link, text: Export as CSV, href: /api/export.csv, classes: button, path: 'div/div/main/div[2]/section[2]/div[2]/a[2]', idPath: '#root/div/main/div[2]/section[2]/div[2]/a[2]', box: [ 33, 664, 346, 48 ], context: Export for Excel, near: Export for Excel, others: xraeldsznkzxltaxjj9vxcoyywf8vfery3mv }
    offered: ord2wtywj589h5rwny9czoq0yf8hrvxjqtyd
  labels:
    path: /labels
    title: Labels · aInventory
    elements:
      labels-heading:
        locator: { role: heading, name: Labels }
        fingerprint: { tag: h1, role: heading, text: Labels, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 16, 90, 171, 29 ], context: 'Boxes All places Items In Only those that match Tick the ones to print Sheet Used labels to skip Print at 100%, with no ', near: Print 10 labels aInventory Boxes All places, others: np9cxm1vnkziixxzua9jvya7y7zsnkzxiqv6q5hzr3cxgijisqzvk223tv9gtli9h5ymzsddsi6st3p3s7ziuitokmj7o0nuwdbvgfw0maz2mwghqobeksea }
      print-10-labels-button:
        locator: { role: button, name: Print 10 labels }
        fingerprint: { tag: button, role: button, text: Print 10 labels, type: button, classes: button primary, path: div/div/main/div/button, idPath: '#root/div/main/div/button', box: [ 199, 80, 197, 48 ], context: Labels, near: Labels aInventory All places Items Up to date Boxes, others: vfery3mvi757ltaxjj9vnkzxxcoyldsz }
      boxes-radio:
        locator: { role: radio, name: Boxes }
        fingerprint: { tag: input, role: radio, name: Boxes, field: _r_5_, type: radio, path: 'div/div/main/div[2]/div/label/input', idPath: '#root/div/main/div[2]/div/label/input', box: [ 36, 164, 113, 44 ], context: Boxes, near: All places In Labels Print 10 labels, others: ua9jnkzx }
      all-places-radio:
        locator: { role: radio, name: All places }
        fingerprint: { tag: input, role: radio, name: All places, field: _r_5_, type: radio, path: 'div/div/main/div[2]/div/label[2]/input', idPath: '#root/div/main/div[2]/div/label[2]/input', box: [ 149, 164, 113, 44 ], context: All places, near: Boxes Items In Print 10 labels Labels, others: nkzinkzx }
      items-radio:
        locator: { role: radio, name: Items }
        fingerprint: { tag: input, role: radio, name: Items, field: _r_5_, type: radio, path: 'div/div/main/div[2]/div/label[3]/input', idPath: '#root/div/main/div[2]/div/label[3]/input', box: [ 263, 164, 113, 44 ], context: Items, near: All places In Print 10 labels, others: ua9jnkzi }
      only-those-that-match-field:
        locator: { role: searchbox, name: Only those that match }
        fingerprint: { tag: input, role: searchbox, name: Only those that match, id: _r_7_, field: q, type: search, path: 'div/div/main/div[2]/div[3]/div/input', idPath: '#root/div/main/div[2]/div[3]/div/input', box: [ 33, 341, 346, 48 ], context: Only those that match, near: Only those that match Tick the ones to print, others: q5hzgfr5 }
      sheet-field:
        locator: { role: combobox, name: Sheet }
        fingerprint: { tag: select, role: combobox, name: Sheet, id: _r_8_, field: format, path: 'div/div/main/div[2]/div[4]/div/select', idPath: '#root/div/main/div[2]/div[4]/div/select', box: [ 33, 493, 167, 48 ], context: Sheet, near: 'Sheet Used labels to skip Print at 100%, with no margins. Tick', others: ixxzgm6z }
      used-labels-to-skip-field:
        locator: { role: textbox, name: Used labels to skip }
        fingerprint: { tag: input, role: textbox, name: Used labels to skip, id: _r_9_, field: skip, type: text, path: 'div/div/main/div[2]/div[4]/div[2]/div/input', idPath: '#root/div/main/div[2]/div[4]/div[2]/div/input', box: [ 212, 493, 167, 48 ], context: Used labels to skip, near: 'Used labels to skip Sheet Print at 100%, with no margins. Tick', others: vya7p0l2 }
      sheets-region:
        locator: { role: region, name: Sheets }
        fingerprint: { tag: section, role: region, name: Sheets, text: '@page { size: 210mm 297mm; margin: 0 }Cable tapeTP-19A16YD9PXC0YCapacitor 100nC-100NAZ8TE3VR6F3DiodeD-4148AZFSQK1DSX0Fus', classes: sheets, path: div/div/main/section, idPath: '#root/div/main/section', box: [ 16, 611, 380, 1123 ], context: 'Labels Boxes All places Items In Only those that match Tick the ones to print Sheet Used labels to skip Print at 100%, w', near: 'Home Items Scan Photo Admin Print at 100%, with no margins.', others: r3cxiqv6zsddq5hzvya7ixxznkzinp9cua9jnkzxk05xxm1vy7zs }
      in-field:
        locator: { role: combobox, name: In }
        fingerprint: { tag: select, role: combobox, name: In, id: _r_6_, field: within, path: 'div/div/main/div[2]/div[2]/select', idPath: '#root/div/main/div[2]/div[2]/select', box: [ 33, 252, 346, 48 ], context: In, near: In Only those that match Boxes All places Items, others: iqv6roh5 }
      tick-the-ones-to-print-button:
        locator: { text: Tick the ones to print }
        fingerprint: { tag: summary, role: button, text: Tick the ones to print, path: 'div/div/main/div[2]/details/summary', idPath: '#root/div/main/div[2]/details/summary', box: [ 33, 405, 346, 47 ], context: 'Boxes All places Items In Only those that match Sheet Used labels to skip Print at 100%, with no margins.', near: Sheet Used labels to skip, others: mpdgldsznkzxltaxjj9vvferxcoyy3mv }
    offered: hod8y3vtneyyk0inqhs3zddvzweymrhktlxet3p8xmmu
  admin-ai:
    path: /admin/ai
    title: AI · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /admin, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: AI The model that reads photos, near: AI The model that reads photos Reading aInventory, others: vfery3mvldsznkzxltaxjj9vxcoyq7srrjgcrzn8 }
      ai-heading:
        locator: { role: heading, name: AI }
        fingerprint: { tag: h1, role: heading, text: AI, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 320, 29 ], context: The model that reads photos, near: The model that reads photos aInventory Up to date, others: qnu7xm1vuk3qr7viy7zshgmezadfnqjptld6njm6z1foli5gj8w3zsddihtzwj6rkkf6 }
      reading-photos-region:
        locator: { role: region, name: Reading photos }
        fingerprint: { tag: section, role: region, name: Reading photos, text: Reading photosProviderGeminiClaudeTime-out in secondsRetry after seconds, classes: card stack, path: div/div/main/form/section, idPath: '#root/div/main/form/section', box: [ 16, 146, 380, 237 ], context: Gemini Gemini API key None is stored. Gemini model Gemini address Claude Claude API key None is stored. Claude model Cla, near: The model that reads photos Gemini AI, others: qnu7je75xm1vnqjpy7zstld6njm6z1foli5gj8w3zsddihtzwj6rkkf6 }
      reading-photos-heading:
        locator: { role: heading, name: Reading photos }
        fingerprint: { tag: h2, role: heading, text: Reading photos, id: _r_0_, classes: grow, path: div/div/main/form/section/div/h2, idPath: '#root/div/main/form/section/div/h2', box: [ 33, 163, 346, 26 ], context: Provider Time-out in seconds Retry after seconds, near: Provider The model that reads photos, others: r7viqnu7je75hgmexm1vzadfnqjpy7zstld6njm6z1foli5gj8w3zsddihtzwj6rkkf6 }
      provider-field:
        locator: { role: combobox, name: Provider }
        fingerprint: { tag: select, role: combobox, name: Provider, id: _r_1_, field: provider, path: 'div/div/main/form/section/div[2]/select', idPath: '#root/div/main/form/section/div[2]/select', box: [ 33, 229, 346, 48 ], context: Provider, near: Provider Time-out in seconds Retry after Reading photos }
      time-out-in-seconds-field:
        locator: { role: textbox, name: Time-out in seconds }
        fingerprint: { tag: input, role: textbox, name: Time-out in seconds, id: _r_2_, field: timeoutSeconds, type: text, path: 'div/div/main/form/section/div[3]/div/div/input', idPath: '#root/div/main/form/section/div[3]/div/div/input', box: [ 33, 318, 167, 48 ], context: Time-out in seconds, near: Time-out in seconds Retry after Gemini, others: tld6mwkuzadfndhez1fog9o5li5gprpyihtzubhzwj6rzjxzkkf6ppot }
      retry-after-seconds-field:
        locator: { role: textbox, name: Retry after seconds }
        fingerprint: { tag: input, role: textbox, name: Retry after seconds, id: _r_3_, field: retryWaitSeconds, type: text, path: 'div/div/main/form/section/div[3]/div[2]/div/input', idPath: '#root/div/main/form/section/div[3]/div[2]/div/input', box: [ 212, 318, 167, 48 ], context: Retry after seconds, near: Retry after seconds Time-out in Gemini, others: hgmel1bmtld6mwkuz1fog9o5li5gprpyihtzubhzwj6rzjxzkkf6ppot }
      gemini-region:
        locator: { role: region, name: Gemini }
        fingerprint: { tag: section, role: region, name: Gemini, text: GeminiGemini API keyNone is stored.Gemini modelGemini address, classes: card stack, path: div/div/main/form/div/section, idPath: '#root/div/main/form/div/section', box: [ 16, 399, 380, 350 ], context: Claude Claude API key None is stored. Claude model Claude address, near: Home Items Scan Photo Admin Claude, others: hgmer7vizadfuk3qqnu7je75j8w3zsddxm1vihtzy7zsnjm6wj6rkkf6 }
      gemini-heading:
        locator: { role: heading, name: Gemini }
        fingerprint: { tag: h2, role: heading, text: Gemini, id: _r_4_, classes: grow, path: div/div/main/form/div/section/div/h2, idPath: '#root/div/main/form/div/section/div/h2', box: [ 33, 416, 346, 26 ], context: Gemini API key None is stored. Gemini model Gemini address, near: Gemini API key, others: tld6njm6hgmez1for7vizadfli5guk3qqnu7je75j8w3zsddxm1vihtzy7zswj6rkkf6 }
      gemini-api-key-field:
        locator: { label: Gemini API key }
        fingerprint: { tag: input, name: Gemini API key, id: _r_5_, field: geminiKey, type: password, path: 'div/div/main/form/div/section/div[2]/div/div/input', idPath: '#root/div/main/form/div/section/div[2]/div/div/input', box: [ 33, 482, 346, 48 ], context: Gemini API key None is stored., near: Gemini API key None is stored. model, others: z1fog9o5hgmel1bmli5gprpyzadfndheihtzubhzwj6rzjxzkkf6ppot }
      gemini-model-field:
        locator: { role: textbox, name: Gemini model }
        fingerprint: { tag: input, role: textbox, name: Gemini model, id: _r_6_, field: geminiModel, type: text, path: 'div/div/main/form/div/section/div[3]/div/input', idPath: '#root/div/main/form/div/section/div[3]/div/input', box: [ 33, 595, 346, 48 ], context: Gemini model, near: Gemini model address None is stored., others: li5gprpytld6mwkuihtzubhzhgmel1bmzadfndhewj6rzjxzkkf6ppot }
      gemini-address-field:
        locator: { role: textbox, name: Gemini address }
        fingerprint: { tag: input, role: textbox, name: Gemini address, id: _r_7_, field: geminiBaseUrl, type: text, path: 'div/div/main/form/div/section/div[4]/div/input', idPath: '#root/div/main/form/div/section/div[4]/div/input', box: [ 33, 684, 346, 48 ], context: Gemini address, near: Gemini address Home Items Scan Photo Admin Claude, others: z1fog9o5ihtzubhztld6mwkuwj6rzjxzhgmel1bmkkf6ppotzadfndhe }
      claude-region:
        locator: { role: region, name: Claude }
        fingerprint: { tag: section, role: region, name: Claude, text: ClaudeClaude API keyNone is stored.Claude modelClaude address, classes: card stack, path: 'div/div/main/form/div/section[2]', idPath: '#root/div/main/form/div/section[2]', box: [ 16, 765, 380, 350 ], context: Gemini Gemini API key None is stored. Gemini model Gemini address, near: Home Items Scan Photo Admin Save Test, others: zsddli5gz1fonjm6tld6nqjphgmezadfr7viuk3qqnu7je75xm1vy7zs }
      claude-heading:
        locator: { role: heading, name: Claude }
        fingerprint: { tag: h2, role: heading, text: Claude, id: _r_8_, classes: grow, path: 'div/div/main/form/div/section[2]/div/h2', idPath: '#root/div/main/form/div/section[2]/div/h2', box: [ 33, 782, 346, 26 ], context: Claude API key None is stored. Claude model Claude address, near: Home Items Scan Photo Admin Claude API key, others: zsddihtznjm6li5gwj6rz1fokkf6tld6nqjphgmezadfr7viuk3qqnu7je75xm1vy7zs }
      claude-api-key-field:
        locator: { label: Claude API key }
        fingerprint: { tag: input, name: Claude API key, id: _r_9_, field: claudeKey, type: password, path: 'div/div/main/form/div/section[2]/div[2]/div/div/input', idPath: '#root/div/main/form/div/section[2]/div[2]/div/div/input', box: [ 33, 848, 346, 48 ], context: Claude API key None is stored., near: Claude API key None is stored. Home Items Scan Photo Admin model, others: wj6rzjxzli5gprpykkf6ppotz1fog9o5tld6mwkuhgmel1bmzadfndhe }
      claude-model-field:
        locator: { role: textbox, name: Claude model }
        fingerprint: { tag: input, role: textbox, name: Claude model, id: _r_a_, field: claudeModel, type: text, path: 'div/div/main/form/div/section[2]/div[3]/div/input', idPath: '#root/div/main/form/div/section[2]/div[3]/div/input', box: [ 33, 961, 346, 48 ], context: Claude model, near: Claude model address None is stored., others: kkf6ppotihtzubhzli5gprpyz1fog9o5tld6mwkuhgmel1bmzadfndhe }
      claude-address-field:
        locator: { role: textbox, name: Claude address }
        fingerprint: { tag: input, role: textbox, name: Claude address, id: _r_b_, field: claudeBaseUrl, type: text, path: 'div/div/main/form/div/section[2]/div[4]/div/input', idPath: '#root/div/main/form/div/section[2]/div[4]/div/input', box: [ 33, 1050, 346, 48 ], context: Claude address, near: Claude address Save Test, others: wj6rzjxzihtzubhzli5gprpyz1fog9o5tld6mwkuhgmel1bmzadfndhe }
      save-button:
        locator: { role: button, name: Save }
        fingerprint: { tag: button, role: button, text: Save, field: intent, type: submit, classes: button primary, path: 'div/div/main/form/div[2]/button', idPath: '#root/div/main/form/div[2]/button', box: [ 16, 1131, 188, 48 ], context: Reading photos Provider Time-out in seconds Retry after seconds Gemini Gemini API key None is stored. Gemini model Gemin, near: Test, others: rzn8ldsznkzxltaxjj9vxcoyywf8vfery3mv }
      test-button:
        locator: { role: button, name: Test }
        fingerprint: { tag: button, role: button, text: Test, field: intent, type: submit, classes: button, path: 'div/div/main/form/div[2]/button[2]', idPath: '#root/div/main/form/div[2]/button[2]', box: [ 214, 1131, 182, 48 ], context: Reading photos Provider Time-out in seconds Retry after seconds Gemini Gemini API key None is stored. Gemini model Gemin, near: Save, others: q7srjj9vltaxxcoynkzxldszywf8vfery3mv }
    offered: ord2v7v3zwctq1vkuru8isyyn7fyqkldzq3ayzw8i6toj0b3u92jipxwgezoqsownpmfmkfclizo
  admin-identity:
    path: /admin/identity
    title: Identity · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /admin, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: 'Identity People, roles and sign-ins', near: 'Identity People, roles and sign-ins aInventory People', others: vferh5l8usqjz97iy3mvh421woadzxt4klv9i96owo0iuykdsujnnvvfycy5ldsznkzxltaxjj9vxcoyq7srrjgc }
      identity-heading:
        locator: { role: heading, name: Identity }
        fingerprint: { tag: h1, role: heading, text: Identity, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 320, 29 ], context: 'People, roles and sign-ins', near: 'People, roles and sign-ins aInventory Up to date', others: j0orxm1vv8ymtjelrt36kyt0y7zsqwtoiyq7pbs9xcoyjmo9v1xfs7zwn08sy96sh69vsbdevcycqfpyg341zsddgbtkmlwk }
      people-region:
        locator: { role: region, name: People }
        fingerprint: { tag: section, role: region, name: People, text: PeopleAdd userTest Adminadmin · admin@store.examplelocal adminTest Colleaguecolleague · colleague@store.examplelocal mem, classes: card stack, path: div/div/main/section, idPath: '#root/div/main/section', box: [ 16, 146, 380, 591 ], context: 'Identity People, roles and sign-ins Sign-in Hours that a sign-in lasts At least a quarter of an hour. Applies to new sig', near: 'People, roles and sign-ins Sign-in Identity Home Items Scan Photo Admin', others: j0orj7fcxm1vy7zsg341zsddgbtkmlwk }
      people-heading:
        locator: { role: heading, name: People }
        fingerprint: { tag: h2, role: heading, text: People, id: _r_4_, classes: grow, path: div/div/main/section/div/h2, idPath: '#root/div/main/section/div/h2', box: [ 33, 174, 187, 26 ], context: 'Test Admin admin · admin@store.example local admin Test Colleague colleague · colleague@store.example local member Test ', near: 'Add user Test Admin People, roles and sign-ins', others: tjelrt36j0orkyt0j7fcxm1viyq7pbs9jmo9qwtov1xfy7zsxcoys7zwn08sy96sh69vsbdevcycqfpyg341zsddgbtkmlwk }
      add-user-button:
        locator: { role: button, name: Add user }
        fingerprint: { tag: button, role: button, text: Add user, type: button, classes: button primary, path: div/div/main/section/div/button, idPath: '#root/div/main/section/div/button', box: [ 232, 163, 147, 48 ], context: People, near: 'People People, roles and sign-ins local admin · admin@store.example', others: usqjz97ivferh421y3mvywf8woadzxt4klv9i96owo0iuykdsujnnvvfycy5jj9vltaxxcoynkzxldszq7srrjgc }
      sign-out-test-admin-button:
        locator: { role: button, name: Sign out Test Admin }
        fingerprint: { tag: button, role: button, name: Sign out Test Admin, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li/span[3]/button', idPath: '#root/div/main/section/ul/li/span[3]/button', box: [ 235, 302, 48, 48 ], context: Test Admin admin · admin@store.example local admin, near: admin · admin@store.example local colleague colleague@store.example, others: z97ih421woadzxt4h5l8klv9i96owo0iuykdvferywf8y3mvsujnnvvfycy5jj9vltaxxcoynkzxldszq7srrjgc }
      edit-test-admin-button:
        locator: { role: button, name: Edit Test Admin }
        fingerprint: { tag: button, role: button, name: Edit Test Admin, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li/span[3]/button[2]', idPath: '#root/div/main/section/ul/li/span[3]/button[2]', box: [ 283, 302, 48, 48 ], context: Test Admin admin · admin@store.example local admin, near: local admin · admin@store.example colleague colleague@store.example, others: usqjh421zxt4woadklv9h5l8wo0ii96ouykdvfery3mvywf8nvvfsujnycy5jj9vxcoyltaxnkzxldszq7srrjgc }
      delete-test-admin-button:
        locator: { role: button, name: Delete Test Admin }
        fingerprint: { tag: button, role: button, name: Delete Test Admin, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li/span[3]/button[3]', idPath: '#root/div/main/section/ul/li/span[3]/button[3]', box: [ 331, 302, 48, 48 ], context: Test Admin admin · admin@store.example local admin, near: local admin colleague · colleague@store.example, others: z97iusqjklv9zxt4woadh5l8uykdwo0ii96oy3mvvferycy5nvvfsujnywf8xcoyjj9vltaxnkzxldszq7srrjgc }
      sign-out-test-colleague-button:
        locator: { role: button, name: Sign out Test Colleague }
        fingerprint: { tag: button, role: button, name: Sign out Test Colleague, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[2]/span[3]/button', idPath: '#root/div/main/section/ul/li[2]/span[3]/button', box: [ 235, 415, 48, 48 ], context: Test Colleague colleague · colleague@store.example local member, near: colleague · colleague@store.example member member@store.example, others: zxt4klv9usqji96oz97iwo0ih421uykdsujnnvvfh5l8ycy5jj9vltaxxcoynkzxywf8vfery3mvldszq7srrjgc }
      edit-test-colleague-button:
        locator: { role: button, name: Edit Test Colleague }
        fingerprint: { tag: button, role: button, name: Edit Test Colleague, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[2]/span[3]/button[2]', idPath: '#root/div/main/section/ul/li[2]/span[3]/button[2]', box: [ 283, 415, 48, 48 ], context: Test Colleague colleague · colleague@store.example local member, near: colleague · colleague@store.example member member@store.example, others: woadklv9z97iwo0iusqjh421i96ouykdnvvfsujnycy5h5l8jj9vxcoyltaxvfernkzxy3mvywf8ldszq7srrjgc }
      delete-test-colleague-button:
        locator: { role: button, name: Delete Test Colleague }
        fingerprint: { tag: button, role: button, name: Delete Test Colleague, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[2]/span[3]/button[3]', idPath: '#root/div/main/section/ul/li[2]/span[3]/button[3]', box: [ 331, 415, 48, 48 ], context: Test Colleague colleague · colleague@store.example local member, near: colleague · colleague@store.example member member@store.example, others: zxt4woadh421uykdz97iwo0iusqji96oycy5nvvfsujnh5l8xcoyjj9vltaxy3mvvfernkzxywf8ldszq7srrjgc }
      sign-out-test-member-button:
        locator: { role: button, name: Sign out Test Member }
        fingerprint: { tag: button, role: button, name: Sign out Test Member, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[3]/span[3]/button', idPath: '#root/div/main/section/ul/li[3]/span[3]/button', box: [ 235, 528, 48, 48 ], context: Test Member member · member@store.example local member, near: member · member@store.example local viewer viewer@store.example, others: wo0iuykdwoadzxt4sujnnvvfklv9ycy5usqjz97ih421jj9vltaxxcoynkzxldszh5l8q7srrjgcywf8vfery3mv }
      edit-test-member-button:
        locator: { role: button, name: Edit Test Member }
        fingerprint: { tag: button, role: button, name: Edit Test Member, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[3]/span[3]/button[2]', idPath: '#root/div/main/section/ul/li[3]/span[3]/button[2]', box: [ 283, 528, 48, 48 ], context: Test Member member · member@store.example local member, near: member · member@store.example local viewer viewer@store.example, others: i96ouykdzxt4woadklv9nvvfsujnycy5z97iusqjh421jj9vxcoyltaxnkzxh5l8ldszq7srrjgcywf8vfery3mv }
      delete-test-member-button:
        locator: { role: button, name: Delete Test Member }
        fingerprint: { tag: button, role: button, name: Delete Test Member, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[3]/span[3]/button[3]', idPath: '#root/div/main/section/ul/li[3]/span[3]/button[3]', box: [ 331, 528, 48, 48 ], context: Test Member member · member@store.example local member, near: member · member@store.example local viewer, others: wo0ii96oklv9zxt4ycy5nvvfwoadsujnh421z97iusqjxcoyjj9vltaxnkzxh5l8ldszq7srrjgcy3mvvferywf8 }
      sign-out-test-viewer-button:
        locator: { role: button, name: Sign out Test Viewer }
        fingerprint: { tag: button, role: button, name: Sign out Test Viewer, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[4]/span[3]/button', idPath: '#root/div/main/section/ul/li[4]/span[3]/button', box: [ 235, 662, 48, 48 ], context: Test Viewer viewer · viewer@store.example local viewer, near: viewer · viewer@store.example local, others: nvvfycy5jj9vi96oltaxwo0ixcoyuykdnkzxwoadzxt4ldszklv9q7srrjgcusqjz97ih421h5l8ywf8vfery3mv }
      edit-test-viewer-button:
        locator: { role: button, name: Edit Test Viewer }
        fingerprint: { tag: button, role: button, name: Edit Test Viewer, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[4]/span[3]/button[2]', idPath: '#root/div/main/section/ul/li[4]/span[3]/button[2]', box: [ 283, 662, 48, 48 ], context: Test Viewer viewer · viewer@store.example local viewer, near: local viewer · viewer@store.example, others: sujnycy5jj9vxcoywo0ii96ouykdltaxnkzxzxt4woadklv9ldszz97iusqjh421q7srrjgch5l8ywf8vfery3mv }
      delete-test-viewer-button:
        locator: { role: button, name: Delete Test Viewer }
        fingerprint: { tag: button, role: button, name: Delete Test Viewer, type: button, classes: button quiet icon-only, path: 'div/div/main/section/ul/li[4]/span[3]/button[3]', idPath: '#root/div/main/section/ul/li[4]/span[3]/button[3]', box: [ 331, 662, 48, 48 ], context: Test Viewer viewer · viewer@store.example local viewer, near: viewer local, others: nvvfsujnxcoyuykdwo0ijj9vi96oltaxklv9zxt4woadnkzxldszh421z97iusqjq7srrjgch5l8y3mvywf8vfer }
      sign-in-region:
        locator: { role: region, name: Sign-in }
        fingerprint: { tag: section, role: region, name: Sign-in, text: Sign-inHours that a sign-in lastsAt least a quarter of an hour. Applies to new sign-ins.Save, classes: card stack, path: 'div/div/main/section[2]', idPath: '#root/div/main/section[2]', box: [ 16, 753, 380, 256 ], context: 'Identity People, roles and sign-ins People Test Admin admin · admin@store.example local admin Test Colleague colleague ·', near: Home Items Scan Photo Admin, others: zsddvcycsbdeh69vqwtov1xfy96sn08ss7zwqfpyjmo9pbs9iyq7kyt0rt36tjelxcoyv8ymj0orj7fcxm1vy7zs }
      sign-in-heading:
        locator: { role: heading, name: Sign-in }
        fingerprint: { tag: h2, role: heading, text: Sign-in, id: _r_5_, classes: grow, path: 'div/div/main/section[2]/div/h2', idPath: '#root/div/main/section[2]/div/h2', box: [ 33, 770, 346, 26 ], context: Hours that a sign-in lasts At least a quarter of an hour. Applies to new sign-ins., near: Home Items Scan Photo Admin Hours that a sign-in lasts, others: zsddgbtkmlwkvcycsbdeh69vqwtov1xfy96sn08ss7zwqfpyjmo9pbs9iyq7kyt0rt36tjelxcoyv8ymj0orj7fcxm1vy7zs }
      hours-that-a-sign-in-field:
        locator: { role: textbox, name: Hours that a sign-in lasts }
        fingerprint: { tag: input, role: textbox, name: Hours that a sign-in lasts, id: _r_6_, field: sessionHours, type: text, path: 'div/div/main/section[2]/form/div/div/input', idPath: '#root/div/main/section[2]/form/div/div/input', box: [ 33, 836, 346, 48 ], context: Hours that a sign-in lasts At least a quarter of an hour. Applies to new sign-ins., near: Home Items Scan Photo Admin Hours that a sign-in lasts At least }
      save-button:
        locator: { role: button, name: Save }
        fingerprint: { tag: button, role: button, text: Save, field: intent, type: submit, classes: button primary, path: 'div/div/main/section[2]/form/div[2]/button', idPath: '#root/div/main/section[2]/form/div[2]/button', box: [ 33, 943, 346, 48 ], context: Hours that a sign-in lasts At least a quarter of an hour. Applies to new sign-ins., near: At least a quarter of an hour. Applies to new sign-ins., others: ldsznkzxltaxjj9vxcoysujnnvvfycy5i96owo0iuykdwoadzxt4klv9usqjz97ih421h5l8ywf8vfery3mv }
    offered: ord2qcrpxhy0k574jfvxu0lfk3t9h5pbg3w2lp5bmiu4w4wvoy88m974y8ovtex9vkzcgrr1k8d9ib0emkfc
  admin-ldap:
    path: /admin/ldap
    title: LDAP · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /admin, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: LDAP Sign-in through your directory, near: LDAP Sign-in through your directory Server aInventory, others: vfery3mvldsznkzxltaxjj9vxcoyq7srrjgcrzn8 }
      ldap-heading:
        locator: { role: heading, name: LDAP }
        fingerprint: { tag: h1, role: heading, text: LDAP, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 320, 29 ], context: Sign-in through your directory, near: Sign-in through your directory aInventory Up to date, others: h477xm1vjoysvyvziccvy7zsswg4rqlmpbylkk8ina6qy7wyzsddnjm6iv20kbo3hgmehd1ct31az14xw03ov87zgpwnth4vse5zh6jslft8it67i085mt9p }
      server-region:
        locator: { role: region, name: Server }
        fingerprint: { tag: section, role: region, name: Server, text: ServerLet directory users sign inAddressUse StartTLS on an ldap:// addressCA certificateIn PEM form. Only needed for a p, classes: card stack, path: div/div/main/form/div/section, idPath: '#root/div/main/form/div/section', box: [ 16, 146, 380, 900 ], context: 'Roles One group DN a line. Groups in groups count, and the highest role wins. Admin groups Member groups Viewer groups A', near: Home Items Scan Photo Admin Sign-in through your directory Roles LDAP, others: h477wlq4xm1vy7zszsddt31az14xw03ov87zgpwnth4vse5zh6jslft8it67i085mt9pykwtjahcitzzwrz2l863glklwk8iqc73hlq8 }
      server-heading:
        locator: { role: heading, name: Server }
        fingerprint: { tag: h2, role: heading, text: Server, id: _r_0_, classes: grow, path: div/div/main/form/div/section/div/h2, idPath: '#root/div/main/form/div/section/div/h2', box: [ 33, 163, 346, 26 ], context: Let directory users sign in Address Use StartTLS on an ldap:// address CA certificate In PEM form. Only needed for a pri, near: Let directory users sign in Sign-in through your, others: vyvzh477wlq4iccvxm1vswg4rqlmy7zspbylkk8ina6qy7wyzsddnjm6iv20kbo3hgmehd1ct31az14xw03ov87zgpwnth4vse5zh6jslft8it67i085mt9p }
      let-directory-users-sign-in-checkbox:
        locator: { role: checkbox, name: Let directory users sign in }
        fingerprint: { tag: input, role: checkbox, name: Let directory users sign in, field: enabled, type: checkbox, path: div/div/main/form/div/section/label/input, idPath: '#root/div/main/form/div/section/label/input', box: [ 33, 216, 24, 24 ], context: Let directory users sign in, near: Server Address, others: swg4tyto }
      address-field:
        locator: { role: textbox, name: Address }
        fingerprint: { tag: input, role: textbox, name: Address, id: _r_1_, field: url, type: text, placeholder: ldaps://ldap.example.org, path: 'div/div/main/form/div/section/div[2]/div/input', idPath: '#root/div/main/form/div/section/div[2]/div/input', box: [ 33, 293, 346, 48 ], context: Address, near: Address Use StartTLS on an ldap:// address Let directory users sign in, others: rqlmt3b8kk8igm6iy7wyliz7iv20nallhgmel1bmhd1cs0yaw03orpzzv87zzjxzgpwnppoth6jswzmnlft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      use-starttls-on-an-ldap-checkbox:
        locator: { role: checkbox, name: Use StartTLS on an ldap:// address }
        fingerprint: { tag: input, role: checkbox, name: Use StartTLS on an ldap:// address, field: startTls, type: checkbox, path: 'div/div/main/form/div/section/label[2]/input', idPath: '#root/div/main/form/div/section/label[2]/input', box: [ 33, 369, 24, 24 ], context: Use StartTLS on an ldap:// address, near: CA certificate, others: vyvzr8kx }
      ca-certificate-field:
        locator: { role: textbox, name: CA certificate }
        fingerprint: { tag: textarea, role: textbox, name: CA certificate, id: _r_2_, field: caCertificate, path: 'div/div/main/form/div/section/div[3]/div/textarea', idPath: '#root/div/main/form/div/section/div[3]/div/textarea', box: [ 33, 446, 346, 92 ], context: CA certificate In PEM form. Only needed for a private CA., near: In PEM form. Only needed for a private CA. CA certificate Bind, others: iccvv5u7kk8igm6iy7wyliz7iv20nallhgmel1bmhd1cs0yaw03orpzzv87zzjxzgpwnppoth6jswzmnlft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      bind-dn-field:
        locator: { role: textbox, name: Bind DN }
        fingerprint: { tag: input, role: textbox, name: Bind DN, id: _r_3_, field: bindDn, type: text, path: 'div/div/main/form/div/section/div[4]/div/input', idPath: '#root/div/main/form/div/section/div[4]/div/input', box: [ 33, 602, 346, 48 ], context: Bind DN An account that may search. Empty searches anonymously., near: Bind DN An account that may search. Empty searches anonymously. In PEM, others: y7wyliz7rqlmt3b8iv20nalliccvv5u7hgmel1bmhd1cs0yaw03orpzzv87zzjxzgpwnppoth6jswzmnlft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      bind-password-field:
        locator: { label: Bind password }
        fingerprint: { tag: input, name: Bind password, id: _r_4_, field: bindPassword, type: password, path: 'div/div/main/form/div/section/div[5]/div/div/input', idPath: '#root/div/main/form/div/section/div[5]/div/div/input', box: [ 33, 734, 346, 48 ], context: Bind password None is stored., near: Home Items Scan Photo Admin Bind password None is stored. Base DN, others: iv20nallkk8igm6ihgmel1bmrqlmt3b8hd1cs0yaiccvv5u7w03orpzzv87zzjxzgpwnppoth6jswzmnlft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      base-dn-field:
        locator: { role: textbox, name: Base DN }
        fingerprint: { tag: input, role: textbox, name: Base DN, id: _r_5_, field: baseDn, type: text, placeholder: 'dc=example,dc=org', path: 'div/div/main/form/div/section/div[6]/div/input', idPath: '#root/div/main/form/div/section/div[6]/div/input', box: [ 33, 847, 346, 48 ], context: Base DN People and groups are found below it., near: Base DN People and groups are found below it. Home Items Scan, others: y7wyliz7hgmel1bmhd1cs0yakk8igm6iw03orpzzrqlmt3b8v87zzjxziccvv5u7gpwnppoth6jswzmnlft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      time-out-in-seconds-field:
        locator: { role: textbox, name: Time-out in seconds }
        fingerprint: { tag: input, role: textbox, name: Time-out in seconds, id: _r_6_, field: timeoutSeconds, type: text, path: 'div/div/main/form/div/section/div[7]/div/div/input', idPath: '#root/div/main/form/div/section/div[7]/div/div/input', box: [ 33, 960, 167, 48 ], context: Time-out in seconds, near: Time-out in seconds Recheck after minutes People and groups are found below, others: iv20nallhd1cs0yay7wyliz7w03orpzzv87zzjxzkk8igm6igpwnppotrqlmt3b8h6jswzmniccvv5u7lft8nridit67msswitzzlei5wrz2yr07hlq8p3l3 }
      recheck-after-minutes-field:
        locator: { role: textbox, name: Recheck after minutes }
        fingerprint: { tag: input, role: textbox, name: Recheck after minutes, id: _r_7_, field: recheckMinutes, type: text, path: 'div/div/main/form/div/section/div[7]/div[2]/div/input', idPath: '#root/div/main/form/div/section/div[7]/div[2]/div/input', box: [ 212, 980, 167, 48 ], context: Recheck after minutes, near: Recheck after minutes Time-out in seconds Roles, others: hgmel1bmiv20nallw03orpzzy7wyliz7v87zzjxzkk8igm6igpwnppotrqlmt3b8h6jswzmniccvv5u7it67msswlft8nridwrz2yr07itzzlei5hlq8p3l3 }
      roles-region:
        locator: { role: region, name: Roles }
        fingerprint: { tag: section, role: region, name: Roles, text: 'RolesOne group DN a line. Groups in groups count, and the highest role wins.Admin groupsMember groupsViewer groups', classes: card stack, path: div/div/main/form/div/div/section, idPath: '#root/div/main/form/div/div/section', box: [ 16, 1061, 380, 445 ], context: 'Attributes Filter for people Username AD: sAMAccountName Lasting id AD: objectGUID Full name AD: displayName Email AD: u', near: Attributes, others: hgmekbo3hd1civ20njm6zsddy7wyna6qth4vse5zkk8ipbylh6jslft8it67rqlmi085mt9pswg4ykwtjahcitzzwrz2iccvl863glklwk8iqc73hlq8vyvz }
      roles-heading:
        locator: { role: heading, name: Roles }
        fingerprint: { tag: h2, role: heading, text: Roles, id: _r_8_, classes: grow, path: div/div/main/form/div/div/section/div/h2, idPath: '#root/div/main/form/div/div/section/div/h2', box: [ 33, 1078, 346, 26 ], context: 'One group DN a line. Groups in groups count, and the highest role wins. Admin groups Member groups Viewer groups', near: 'One group DN a line. Groups in groups count, and the highest', others: z14xw03ohgmekbo3v87zhd1civ20njm6zsddgpwny7wyna6qth4vse5zkk8ih6jspbyllft8it67rqlmi085mt9pykwtjahcitzzswg4wrz2l863glklwk8i }
      admin-groups-field:
        locator: { role: textbox, name: Admin groups }
        fingerprint: { tag: textarea, role: textbox, name: Admin groups, id: _r_9_, field: adminGroups, path: 'div/div/main/form/div/div/section/div[2]/div/textarea', idPath: '#root/div/main/form/div/div/section/div[2]/div/textarea', box: [ 33, 1203, 346, 68 ], context: Admin groups, near: 'Admin groups Member One group DN a line. Groups in count, and', others: v87zzjxzgpwnppothgmel1bmhd1cs0yaiv20nallh6jswzmny7wyliz7lft8nridit67msswkk8igm6iitzzlei5wrz2yr07hlq8p3l3rqlmt3b8iccvv5u7 }
      member-groups-field:
        locator: { role: textbox, name: Member groups }
        fingerprint: { tag: textarea, role: textbox, name: Member groups, id: _r_a_, field: memberGroups, path: 'div/div/main/form/div/div/section/div[3]/div/textarea', idPath: '#root/div/main/form/div/div/section/div[3]/div/textarea', box: [ 33, 1312, 346, 68 ], context: Member groups, near: Member groups Viewer, others: w03orpzzgpwnppoth6jswzmnhgmel1bmhd1cs0yalft8nridit67msswiv20nallitzzlei5wrz2yr07y7wyliz7hlq8p3l3kk8igm6irqlmt3b8iccvv5u7 }
      viewer-groups-field:
        locator: { role: textbox, name: Viewer groups }
        fingerprint: { tag: textarea, role: textbox, name: Viewer groups, id: _r_b_, field: viewerGroups, path: 'div/div/main/form/div/div/section/div[4]/div/textarea', idPath: '#root/div/main/form/div/div/section/div[4]/div/textarea', box: [ 33, 1421, 346, 68 ], context: Viewer groups, near: Viewer groups Attributes, others: v87zzjxzh6jswzmnw03orpzzlft8nridit67msswitzzlei5wrz2yr07hgmel1bmhd1cs0yahlq8p3l3iv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      attributes-region:
        locator: { role: region, name: Attributes }
        fingerprint: { tag: section, role: region, name: Attributes, text: 'AttributesFilter for peopleUsernameAD: sAMAccountNameLasting idAD: objectGUIDFull nameAD: displayNameEmailAD: userPrinci', classes: card stack, path: 'div/div/main/form/div/div/section[2]', idPath: '#root/div/main/form/div/div/section[2]', box: [ 16, 1522, 380, 462 ], context: 'Roles One group DN a line. Groups in groups count, and the highest role wins. Admin groups Member groups Viewer groups', near: Save Test, others: gpwnv87zw03oz14xt31ahgmehd1ckbo3iv20njm6zsddy7wyna6qkk8ipbylrqlmswg4iccvvyvzjoysh477wlq4xm1vy7zs }
      attributes-heading:
        locator: { role: heading, name: Attributes }
        fingerprint: { tag: h2, role: heading, text: Attributes, id: _r_c_, classes: grow, path: 'div/div/main/form/div/div/section[2]/div/h2', idPath: '#root/div/main/form/div/div/section[2]/div/h2', box: [ 33, 1539, 346, 26 ], context: 'Filter for people Username AD: sAMAccountName Lasting id AD: objectGUID Full name AD: displayName Email AD: userPrincipa', near: Filter for people, others: h6jslft8gpwni085mt9pit67itzzv87zykwtjahcwrz2l863glklhlq8w03owk8iqc73z14xt31ahgmehd1ckbo3iv20njm6zsddy7wyna6qkk8ipbylrqlm }
      filter-for-people-field:
        locator: { role: textbox, name: Filter for people }
        fingerprint: { tag: input, role: textbox, name: Filter for people, id: _r_d_, field: userFilter, type: text, path: 'div/div/main/form/div/div/section[2]/div[2]/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[2]/div/input', box: [ 33, 1606, 346, 48 ], context: Filter for people, near: Filter for people Username Lasting id Attributes, others: lft8nridgpwnppotit67msswitzzlei5wrz2yr07v87zzjxzhlq8p3l3w03orpzzhgmel1bmhd1cs0yaiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      username-field:
        locator: { role: textbox, name: Username }
        fingerprint: { tag: input, role: textbox, name: Username, id: _r_e_, field: usernameAttribute, type: text, path: 'div/div/main/form/div/div/section[2]/div[3]/div/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[3]/div/div/input', box: [ 33, 1695, 167, 48 ], context: 'Username AD: sAMAccountName', near: 'Username AD: sAMAccountName Lasting id objectGUID Full name Email', others: h6jswzmnitzzlei5it67msswwrz2yr07hlq8p3l3gpwnppotv87zzjxzw03orpzzhgmel1bmhd1cs0yaiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      lasting-id-field:
        locator: { role: textbox, name: Lasting id }
        fingerprint: { tag: input, role: textbox, name: Lasting id, id: _r_f_, field: idAttribute, type: text, path: 'div/div/main/form/div/div/section[2]/div[3]/div[2]/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[3]/div[2]/div/input', box: [ 212, 1695, 167, 48 ], context: 'Lasting id AD: objectGUID', near: 'Lasting id AD: objectGUID Username sAMAccountName Full name Email', others: wrz2yr07lft8nridh6jswzmnitzzlei5hlq8p3l3gpwnppotv87zzjxzw03orpzzhd1cs0yahgmel1bmiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      full-name-field:
        locator: { role: textbox, name: Full name }
        fingerprint: { tag: input, role: textbox, name: Full name, id: _r_g_, field: nameAttribute, type: text, path: 'div/div/main/form/div/div/section[2]/div[3]/div[3]/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[3]/div[3]/div/input', box: [ 33, 1807, 167, 48 ], context: 'Full name AD: displayName', near: 'Full name AD: displayName Email userPrincipalName sAMAccountName objectGUID Members of a group', others: lft8nridhlq8p3l3wrz2yr07h6jswzmnit67msswgpwnppotv87zzjxzw03orpzzhd1cs0yahgmel1bmiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      email-field:
        locator: { role: textbox, name: Email }
        fingerprint: { tag: input, role: textbox, name: Email, id: _r_h_, field: emailAttribute, type: text, path: 'div/div/main/form/div/div/section[2]/div[3]/div[4]/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[3]/div[4]/div/input', box: [ 212, 1807, 167, 48 ], context: 'Email AD: userPrincipalName', near: 'Email AD: userPrincipalName Full name displayName sAMAccountName objectGUID Members of a group', others: it67msswitzzlei5lft8nridhlq8p3l3h6jswzmngpwnppotv87zzjxzw03orpzzhd1cs0yahgmel1bmiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      members-of-a-group-field:
        locator: { role: textbox, name: Members of a group }
        fingerprint: { tag: input, role: textbox, name: Members of a group, id: _r_i_, field: memberAttribute, type: text, path: 'div/div/main/form/div/div/section[2]/div[3]/div[5]/div/input', idPath: '#root/div/main/form/div/div/section[2]/div[3]/div[5]/div/input', box: [ 33, 1920, 167, 48 ], context: Members of a group, near: 'Members of a group Save Test AD: displayName userPrincipalName', others: itzzlei5wrz2yr07lft8nridit67msswh6jswzmngpwnppotv87zzjxzw03orpzzhd1cs0yahgmel1bmiv20nally7wyliz7kk8igm6irqlmt3b8iccvv5u7 }
      save-button:
        locator: { role: button, name: Save }
        fingerprint: { tag: button, role: button, text: Save, field: intent, type: submit, classes: button primary, path: 'div/div/main/form/div[2]/button', idPath: '#root/div/main/form/div[2]/button', box: [ 16, 2001, 188, 48 ], context: Server Let directory users sign in Address Use StartTLS on an ldap:// address CA certificate In PEM form. Only needed fo, near: Test, others: rzn8ldsznkzxltaxjj9vxcoyywf8vfery3mv }
      test-button:
        locator: { role: button, name: Test }
        fingerprint: { tag: button, role: button, text: Test, field: intent, type: submit, classes: button, path: 'div/div/main/form/div[2]/button[2]', idPath: '#root/div/main/form/div[2]/button[2]', box: [ 214, 2001, 182, 48 ], context: Server Let directory users sign in Address Use StartTLS on an ldap:// address CA certificate In PEM form. Only needed fo, near: Save, others: q7srjj9vltaxxcoynkzxldszywf8vfery3mv }
    offered: ord2zh7wt2gdlmudoc3pybkhot6nz7sel4tdhyfglccjisyywm8xt0bpxck6p775y6m6rdpjwvq3ob2wow1mml4juhyuufa4l1l8y9exmkfclizo
  admin-database:
    path: /admin/database
    title: Database · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /admin, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: Database Back up and restore all data, near: Database Back up and restore all data aInventory Backups, others: gdb4vfery3mvldsznkzxltaxq7srrjgcjj9vxcoymhv6 }
      database-heading:
        locator: { role: heading, name: Database }
        fingerprint: { tag: h1, role: heading, text: Database, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 320, 29 ], context: Back up and restore all data, near: Back up and restore all data aInventory Up to date, others: w8ikxm1vv2ojhjjgy7zsjoj5n91tqbqltdeespg4tpecwopfzwk3zsddl2w4yrp5pqqe }
      backups-region:
        locator: { role: region, name: Backups }
        fingerprint: { tag: section, role: region, name: Backups, text: 'BackupsBack up nowThe next is due on Jan 2, 2027, 12:46 AM.No backups yet', classes: card stack, path: div/div/main/section, idPath: '#root/div/main/section', box: [ 16, 146, 380, 270 ], context: Database Back up and restore all data Schedule Back up on a schedule Hours between Backups to keep Manual ones always st, near: Back up and restore all data Schedule Database, others: w8ikljmaxm1vy7zsn91tqbqltdeespg4tpecwopfzwk3zsddl2w4yrp5pqqe }
      backups-heading:
        locator: { role: heading, name: Backups }
        fingerprint: { tag: h2, role: heading, text: Backups, id: _r_0_, classes: grow, path: div/div/main/section/div/h2, idPath: '#root/div/main/section/div/h2', box: [ 33, 174, 154, 26 ], context: 'The next is due on Jan 2, 2027, 12:46 AM. No backups yet', near: 'Back up now The next is due on Jan 2, 2027, 12:46', others: hjjgw8ikljmaxm1vjoj5n91ty7zsqbqltdeespg4tpecwopfzwk3zsddl2w4yrp5pqqe }
      back-up-now-button:
        locator: { role: button, name: Back up now }
        fingerprint: { tag: button, role: button, text: Back up now, type: button, classes: button primary, path: div/div/main/section/div/button, idPath: '#root/div/main/section/div/button', box: [ 199, 163, 180, 48 ], context: Backups, near: 'Backups The next is due on Jan 2, 2027, 12:46 AM. Back', others: vferywf8y3mvltaxjj9vnkzxxcoyldszq7srrjgcmhv6 }
      schedule-region:
        locator: { role: region, name: Schedule }
        fingerprint: { tag: section, role: region, name: Schedule, text: 'ScheduleBack up on a scheduleHours betweenBackups to keepManual ones always stay.Folder on the serverIn the data folder,', classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 432, 380, 432 ], context: 'Files The data is one SQLite file of 316 kB , with 10 items , 0 photos , all accounts and the whole history. Keep a copy', near: Home Items Scan Photo Admin Files, others: joj5hjjgv2ojw8ikzsddljmaxm1vl2w4y7zsyrp5pqqe }
      schedule-heading:
        locator: { role: heading, name: Schedule }
        fingerprint: { tag: h2, role: heading, text: Schedule, id: _r_1_, classes: grow, path: 'div/div/main/div[2]/section/div/h2', idPath: '#root/div/main/div[2]/section/div/h2', box: [ 33, 449, 346, 26 ], context: 'Back up on a schedule Hours between Backups to keep Manual ones always stay. Folder on the server In the data folder, or', near: Back up on a schedule, others: qbqltdeejoj5spg4hjjgwopftpecv2ojzwk3zsddw8ikljmal2w4xm1vy7zsyrp5pqqe }
      back-up-on-a-schedule-checkbox:
        locator: { role: checkbox, name: Back up on a schedule }
        fingerprint: { tag: input, role: checkbox, name: Back up on a schedule, field: scheduled, type: checkbox, path: 'div/div/main/div[2]/section/form/label/input', idPath: '#root/div/main/div[2]/section/form/label/input', box: [ 33, 502, 24, 24 ], context: Back up on a schedule, near: Schedule Hours between }
      hours-between-field:
        locator: { role: textbox, name: Hours between }
        fingerprint: { tag: input, role: textbox, name: Hours between, id: _r_3_, field: everyHours, type: text, path: 'div/div/main/div[2]/section/form/div/div/div/input', idPath: '#root/div/main/div[2]/section/form/div/div/div/input', box: [ 33, 579, 167, 48 ], context: Hours between, near: Hours between Backups to keep Manual ones always stay. Back up on, others: wopfz8respg4g34h }
      backups-to-keep-field:
        locator: { role: textbox, name: Backups to keep }
        fingerprint: { tag: input, role: textbox, name: Backups to keep, id: _r_4_, field: keep, type: text, path: 'div/div/main/div[2]/section/form/div/div[2]/div/input', idPath: '#root/div/main/div[2]/section/form/div/div[2]/div/input', box: [ 212, 579, 167, 48 ], context: Backups to keep Manual ones always stay., near: Backups to keep Manual ones always stay. Hours between Back up on, others: tdeeun3cwopfz8re }
      folder-on-the-server-field:
        locator: { role: textbox, name: Folder on the server }
        fingerprint: { tag: input, role: textbox, name: Folder on the server, id: _r_5_, field: folder, type: text, path: 'div/div/main/div[2]/section/form/div[2]/div/input', idPath: '#root/div/main/div[2]/section/form/div[2]/div/input', box: [ 33, 711, 346, 48 ], context: 'Folder on the server In the data folder, or a full path to another disk.', near: 'Folder on the server In data folder, or a full path to', others: tdeeun3cspg4g34h }
      save-button:
        locator: { role: button, name: Save }
        fingerprint: { tag: button, role: button, text: Save, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/section/form/div[3]/button', idPath: '#root/div/main/div[2]/section/form/div[3]/button', box: [ 33, 799, 346, 48 ], context: 'Back up on a schedule Hours between Backups to keep Manual ones always stay. Folder on the server In the data folder, or', near: 'Home Items Scan Photo Admin In the data folder, or a full', others: ldsznkzxltaxjj9vmhv6xcoygdb4ywf8vfery3mv }
      files-region:
        locator: { role: region, name: Files }
        fingerprint: { tag: section, role: region, name: Files, text: 'FilesThe data is one SQLite file of 316 kB, with 10 items, 0 photos, all accounts and the whole history. Keep a copy on ', classes: card stack, path: 'div/div/main/div[2]/section[2]', idPath: '#root/div/main/div[2]/section[2]', box: [ 16, 880, 380, 290 ], context: Schedule Back up on a schedule Hours between Backups to keep Manual ones always stay. Folder on the server In the data f, near: Save Home Items Scan Photo Admin, others: zsddzwk3wopftpectdeespg4qbqln91tjoj5hjjgv2ojw8ikljmaxm1vy7zs }
      files-heading:
        locator: { role: heading, name: Files }
        fingerprint: { tag: h2, role: heading, text: Files, id: _r_2_, classes: grow, path: 'div/div/main/div[2]/section[2]/div/h2', idPath: '#root/div/main/div[2]/section[2]/div/h2', box: [ 33, 897, 346, 26 ], context: 'The data is one SQLite file of 316 kB , with 10 items , 0 photos , all accounts and the whole history. Keep a copy on an', near: 'The data is one SQLite file of 316 kB, with 10 items,', others: yrp5zsddzwk3pqqewopftpectdeespg4qbqln91tjoj5hjjgv2ojw8ikljmaxm1vy7zs }
      download-the-data-link:
        locator: { role: link, name: Download the data }
        fingerprint: { tag: a, role: link, text: Download the data, href: /api/admin/database, classes: button, path: 'div/div/main/div[2]/section[2]/div[2]/a', idPath: '#root/div/main/div[2]/section[2]/div[2]/a', box: [ 33, 1047, 346, 48 ], context: Restore from a file, near: 'Restore from a file The data is one SQLite of 316 kB,', others: q7srrjgcldsznkzxltaxjj9vxcoygdb4ywf8vfery3mv }
      restore-from-a-file-field:
        locator: { label: Restore from a file }
        fingerprint: { tag: input, name: Restore from a file, type: file, classes: unseen, path: 'div/div/main/div[2]/section[2]/div[2]/label/input', idPath: '#root/div/main/div[2]/section[2]/div[2]/label/input', box: [ 206, 1129, 1, 1 ], context: Restore from a file, near: Download the data }
    offered: ord2n5gcpikpm61ig2cso4eiqgt9taxgmgjqhrduuwk4mkfcnol8vkqzplzisaa1
  admin-categories:
    path: /admin/categories
    title: Categories · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /admin, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: Categories How items are grouped, near: Categories How items are grouped New category aInventory, others: vferoxyhrjgcy3mvldsznkzxltaxjj9vxcoy }
      categories-heading:
        locator: { role: heading, name: Categories }
        fingerprint: { tag: h1, role: heading, text: Categories, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 320, 29 ], context: How items are grouped, near: How items are grouped aInventory Up to date, others: iue0xm1vmqp9y7zsj8pvzsdd }
      new-category-field:
        locator: { role: textbox, name: New category }
        fingerprint: { tag: input, role: textbox, name: New category, id: _r_0_, field: name, type: text, path: 'div/div/main/div[2]/form/div/div/input', idPath: '#root/div/main/div[2]/form/div/div/input', box: [ 33, 188, 237, 48 ], context: New category, near: New category Add }
      add-button:
        locator: { role: button, name: Add }
        fingerprint: { tag: button, role: button, text: Add, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/form/div/div/button', idPath: '#root/div/main/div[2]/form/div/div/button', box: [ 278, 188, 101, 48 ], context: New category, near: New category, others: vfery3mvywf8jj9vxcoyltaxnkzxldsz }
    offered: ord2lhyekctuntqk
  places-detail:
    path: /places/:id
    example: /places/shelf
    title: Shelf A · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /places, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 81, 48, 48 ], context: Shelf A Shelf A · BC9FFTQNERS, near: Shelf A · BC9FFTQNERS aInventory Contents, others: w439o7pqtfg4vferrztewt83ndd5y3mvspyvuyz3rj99vktwmaj4pw6vldsznkzxltaxjj9vxcoyug7cui8grjgcgs6oz6dn }
      shelf-a-heading:
        locator: { role: heading, name: Shelf A }
        fingerprint: { tag: h1, role: heading, text: Shelf A, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 80, 260, 29 ], context: Shelf A · BC9FFTQNERS, near: Shelf A · BC9FFTQNERS aInventory Up to date, others: q70qxm1vvge3vs8yk223tv9gy7zsmuzzkmj7o0nuo9s2mwghqobeha44hh9shqbft0ozvj1wgplap4p7wigaq79tx6rapdbak41kurpckzmare2fuap3w6jc }
      print-its-label-link:
        locator: { role: link, name: Print its label }
        fingerprint: { tag: a, role: link, name: Print its label, href: /labels?place=shelf, classes: button icon-only, path: 'div/div/main/div/a[2]', idPath: '#root/div/main/div/a[2]', box: [ 348, 81, 48, 48 ], context: Shelf A Shelf A · BC9FFTQNERS, near: Shelf A · BC9FFTQNERS Item labels Up to date, others: y3mvvfero7pqw439ywf8tfg4rztewt83spyvuyz3rj99vktwmaj4xcoyjj9vltaxpw6vnkzxldszug7cui8grjgcz6dngs6o }
      contents-region:
        locator: { role: region, name: Contents }
        fingerprint: { tag: section, role: region, name: Contents, text: ContentsItem labelsCable tapeCable tapeTP-199 Fuse 5 AFuse 5 AFU-501040 LaptopLaptopLT-14004 Nitrile glovesNitrile glove, classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 146, 380, 684 ], context: Inside Box 7 Rename or move Name Kind Inside Merge or remove No stock is lost either way., near: Home Items Scan Photo Admin Shelf A · BC9FFTQNERS Inside, others: q70qs2p1xm1vy7zszsddndqrx505mk98w5frnvw8xtffwg46qvcdkmac }
      contents-heading:
        locator: { role: heading, name: Contents }
        fingerprint: { tag: h2, role: heading, text: Contents, id: _r_6_, classes: grow, path: 'div/div/main/div[2]/section/div/h2', idPath: '#root/div/main/div[2]/section/div/h2', box: [ 33, 174, 168, 26 ], context: Item labels, near: Item labels Cable tape Shelf A · BC9FFTQNERS, others: ifkavs8yk223q70qtv9gs2p1muzzkmj7o0nuxm1vo9s2mwghqobeha44hh9st0ozy7zsgplap4p7wigapdbahqbfvj1wk41kurpcx6raq79tre2fw6jcvzuu }
      contents-list:
        locator: { role: list, name: Contents }
        fingerprint: { tag: ul, role: list, name: Contents, text: Cable tapeCable tapeTP-199 Fuse 5 AFuse 5 AFU-501040 LaptopLaptopLT-14004 Nitrile glovesNitrile glovesGL-1003 short of 5, classes: list compact, path: 'div/div/main/div[2]/section/form/ul', idPath: '#root/div/main/div[2]/section/form/ul', box: [ 33, 227, 346, 586 ], context: Contents Item labels, near: Home Items Scan Photo Admin Item labels Contents Inside, others: ral8q70qs2p1xm1vy7zszsddndqrx505mk98w5frnvw8xtffwg46qvcdkmac }
      inside-region:
        locator: { role: region, name: Inside }
        fingerprint: { tag: section, role: region, name: Inside, text: InsideBox 7, classes: card stack, path: 'div/div/main/div[2]/div/section', idPath: '#root/div/main/div[2]/div/section', box: [ 16, 846, 380, 138 ], context: Rename or move Name Kind Inside Merge or remove No stock is lost either way., near: Home Items Scan Photo Admin Rename or move R-10K · Box 7, others: ujm0zsddj7t7j7p6u8fdhms9se4hy6nqkseanvw8jq2bstbaz9ursi6sxtffvzuul54ow6jcurpcre2fwg46k41kulxzwigapdbaol46zqgpyzjzp4p7gpla }
      inside-heading:
        locator: { role: heading, name: Inside }
        fingerprint: { tag: h2, role: heading, text: Inside, id: _r_0_, classes: grow, path: 'div/div/main/div[2]/div/section/div/h2', idPath: '#root/div/main/div[2]/div/section/div/h2', box: [ 33, 863, 346, 26 ], context: Box 7, near: Home Items Scan Photo Admin Box 7, others: x505mk98w5frujm0j7t7zsddj7p6u8fdhms9nvw8se4hkseay6nqjq2bxtffstbasi6sz9urvzuul54ow6jcwg46urpcre2fulxzol46k41kzqgpwigapdba }
      places-list:
        locator: { role: list, name: Places }
        fingerprint: { tag: ul, role: list, name: Places, text: Box 7, classes: list links, path: 'div/div/main/div[2]/div/section/ul', idPath: '#root/div/main/div[2]/div/section/ul', box: [ 33, 904, 346, 62 ], context: Inside, near: Inside Rename or move, others: ndqrnvw8ujm0j7t7zsddu8fdj7p6xtffhms9se4hkseay6nqjq2bstbawg46si6sz9urvzuul54ow6jculxzurpcre2fzqgpk41kyzjzwigapdbaqvcdp4p7 }
      box-box-7-link:
        locator: { role: link, name: Box Box 7 }
        fingerprint: { tag: a, role: link, name: Box Box 7, text: Box 7, href: /places/box, classes: row, path: 'div/div/main/div[2]/div/section/ul/li/a', idPath: '#root/div/main/div[2]/div/section/ul/li/a', box: [ 33, 904, 346, 62 ], near: Inside Rename or move, others: ldsznkzxpw6vltaxmaj4jj9vvktwrj99xcoyui8grjgcuyz3spyvwt83gs6oz6dnrztetfg4w439o7pqywf8ndd5vfery3mv }
      rename-or-move-region:
        locator: { role: region, name: Rename or move }
        fingerprint: { tag: section, role: region, name: Rename or move, text: Rename or moveNameKindBoxRoom or shelfInsideNothingSave changes, classes: card stack, path: 'div/div/main/div[2]/div/section[2]', idPath: '#root/div/main/div[2]/div/section[2]', box: [ 16, 999, 380, 301 ], context: Inside Box 7 Merge or remove No stock is lost either way., near: Merge or remove, others: w5frmk98x505ndqrujm0zsddj7t7u8fdj7p6hms9se4hkseay6nqqvcdjq2bstbasi6sz9urkmacvzuul54oulxzw6jczqgpurpcre2fyzjzk41kwigapdba }
      rename-or-move-heading:
        locator: { role: heading, name: Rename or move }
        fingerprint: { tag: h2, role: heading, text: Rename or move, id: _r_1_, classes: grow, path: 'div/div/main/div[2]/div/section[2]/div/h2', idPath: '#root/div/main/div[2]/div/section[2]/div/h2', box: [ 33, 1016, 346, 26 ], context: Name Kind Inside, near: Name, others: xtffw5frmk98x505wg46ndqrujm0j7t7zsddu8fdj7p6hms9se4hqvcdkseay6nqjq2bstbakmacsi6sz9urulxzvzuul54ow6jczqgpurpcre2fyzjzk41k }
      name-field:
        locator: { role: textbox, name: Name }
        fingerprint: { tag: input, role: textbox, name: Name, id: _r_3_, field: name, type: text, path: 'div/div/main/div[2]/div/section[2]/form/div/div/input', idPath: '#root/div/main/div[2]/div/section[2]/form/div/div/input', box: [ 33, 1082, 346, 48 ], context: Name, near: Name Kind Inside Rename or move }
      kind-field:
        locator: { role: combobox, name: Kind }
        fingerprint: { tag: select, role: combobox, name: Kind, id: _r_4_, field: kind, path: 'div/div/main/div[2]/div/section[2]/form/div[2]/div/select', idPath: '#root/div/main/div[2]/div/section[2]/form/div[2]/div/select', box: [ 33, 1171, 167, 48 ], context: Kind, near: Kind Inside Save changes, others: ndqrk8ms }
      inside-field:
        locator: { role: combobox, name: Inside }
        fingerprint: { tag: select, role: combobox, name: Inside, id: _r_5_, field: parentId, path: 'div/div/main/div[2]/div/section[2]/form/div[2]/div[2]/select', idPath: '#root/div/main/div[2]/div/section[2]/form/div[2]/div[2]/select', box: [ 212, 1171, 167, 48 ], context: Inside, near: Inside Kind Save changes, others: wg46gjof }
      save-changes-button:
        locator: { role: button, name: Save changes }
        fingerprint: { tag: button, role: button, text: Save changes, field: intent, type: submit, classes: button primary, path: 'div/div/main/div[2]/div/section[2]/form/div[3]/button', idPath: '#root/div/main/div[2]/div/section[2]/form/div[3]/button', box: [ 33, 1235, 346, 48 ], context: Name Kind Inside, near: Merge or remove, others: gs6oz6dnug7cldsznkzxltaxpw6vjj9vmaj4xcoyvktwrj99uyz3spyvwt83rztetfg4w439o7pqywf8ndd5vfery3mv }
      item-labels-link:
        locator: { role: link, name: Item labels }
        fingerprint: { tag: a, role: link, text: Item labels, href: /labels?in=shelf, classes: button quiet, path: 'div/div/main/div[2]/section/div/a', idPath: '#root/div/main/div[2]/section/div/a', box: [ 213, 163, 166, 48 ], context: Contents, near: Contents Shelf A · BC9FFTQNERS 9 Cable tape TP-19, others: w439vferndd5tfg4ywf8y3mvrztewt83spyvuyz3rj99vktwmaj4pw6vjj9vltaxxcoynkzxldszug7cui8grjgcz6dngs6o }
      cable-tape-checkbox:
        locator: { role: checkbox, name: Cable tape }
        fingerprint: { tag: input, role: checkbox, name: Cable tape, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li/div/label/input', box: [ 33, 243, 24, 24 ], context: Cable tape Cable tape TP-19 9, near: Cable tape TP-19 Fuse 5 A Contents FU-5010, others: kmj7mwghhh9swigaurpcvzuujq2bhms9ujm0 }
      fuse-5-a-checkbox:
        locator: { role: checkbox, name: Fuse 5 A }
        fingerprint: { tag: input, role: checkbox, name: Fuse 5 A, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[2]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[2]/div/label/input', box: [ 33, 300, 24, 24 ], context: Fuse 5 A Fuse 5 A FU-5010 40, near: Fuse 5 A TP-19 FU-5010 Laptop Cable tape LT-1400, others: k223mwghhh9swigaurpcvzuujq2bhms9ujm0 }
      laptop-checkbox:
        locator: { role: checkbox, name: Laptop }
        fingerprint: { tag: input, role: checkbox, name: Laptop, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[3]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[3]/div/label/input', box: [ 33, 357, 24, 24 ], context: Laptop Laptop LT-1400 4, near: Laptop FU-5010 LT-1400 Nitrile gloves GL-100 Fuse 5 A, others: kmj7hh9sk223wigaurpcvzuujq2bhms9ujm0 }
      nitrile-gloves-checkbox:
        locator: { role: checkbox, name: Nitrile gloves }
        fingerprint: { tag: input, role: checkbox, name: Nitrile gloves, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[4]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[4]/div/label/input', box: [ 33, 422, 24, 24 ], context: Nitrile gloves Nitrile gloves GL-100 3 short of 5 Low 2, near: Nitrile gloves GL-100 3 short of 5 LT-1400 Patch cable, others: mwghwigakmj7urpck223vzuujq2bhms9ujm0 }
      patch-cable-checkbox:
        locator: { role: checkbox, name: Patch cable }
        fingerprint: { tag: input, role: checkbox, name: Patch cable, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[5]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[5]/div/label/input', box: [ 33, 488, 24, 24 ], context: Patch cable Patch cable CAB-0042 12, near: Patch cable 3 short of 5 CAB-0042 Solder wire GL-100 SW-05, others: urpchh9svzuumwghjq2bkmj7hms9k223ujm0 }
      solder-wire-checkbox:
        locator: { role: checkbox, name: Solder wire }
        fingerprint: { tag: input, role: checkbox, name: Solder wire, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[6]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[6]/div/label/input', box: [ 33, 545, 24, 24 ], context: Solder wire Solder wire SW-05 0.75, near: Solder wire CAB-0042 SW-05 USB cable Patch CAB-0107, others: wigavzuujq2bhh9shms9mwghujm0kmj7k223 }
      usb-cable-checkbox:
        locator: { role: checkbox, name: USB cable }
        fingerprint: { tag: input, role: checkbox, name: USB cable, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[7]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[7]/div/label/input', box: [ 33, 602, 24, 24 ], context: USB cable USB cable CAB-0107 30, near: USB cable SW-05 CAB-0107 Capacitor 100n in Box 7 Solder wire C-100N, others: urpcjq2bwigahms9ujm0hh9smwghkmj7k223 }
      capacitor-100n-in-box-7-checkbox:
        locator: { role: checkbox, name: Capacitor 100n in Box 7 }
        fingerprint: { tag: input, role: checkbox, name: Capacitor 100n in Box 7, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[8]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[8]/div/label/input', box: [ 33, 659, 24, 24 ], context: Capacitor 100n in Box 7 Capacitor 100n C-100N · Box 7 250, near: Capacitor 100n in Box 7 CAB-0107 C-100N · Diode USB cable D-4148, others: vzuuhms9urpcujm0wigahh9smwghkmj7k223 }
      diode-in-box-7-checkbox:
        locator: { role: checkbox, name: Diode in Box 7 }
        fingerprint: { tag: input, role: checkbox, name: Diode in Box 7, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[9]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[9]/div/label/input', box: [ 33, 716, 24, 24 ], context: Diode in Box 7 Diode D-4148 · Box 7 80, near: Diode in Box 7 C-100N · D-4148 Resistor 10k Home Items Capacitor, others: jq2bujm0vzuuurpcwigahh9smwghkmj7k223 }
      resistor-10k-in-box-7-checkbox:
        locator: { role: checkbox, name: Resistor 10k in Box 7 }
        fingerprint: { tag: input, role: checkbox, name: Resistor 10k in Box 7, type: checkbox, path: 'div/div/main/div[2]/section/form/ul/li[10]/div/label/input', idPath: '#root/div/main/div[2]/section/form/ul/li[10]/div/label/input', box: [ 33, 773, 24, 24 ], context: Resistor 10k in Box 7 Resistor 10k R-10K · Box 7 500, near: Home Resistor 10k in Box 7 D-4148 · R-10K Items Diode, others: hms9jq2bvzuuurpcwigahh9smwghkmj7k223 }
      merge-or-remove-region:
        locator: { role: region, name: Merge or remove }
        fingerprint: { tag: section, role: region, name: Merge or remove, text: Merge or removeNo stock is lost either way.Merge into…Remove…, classes: card stack, path: 'div/div/main/div[2]/div/section[3]', idPath: '#root/div/main/div[2]/div/section[3]', box: [ 16, 1316, 380, 160 ], context: Inside Box 7 Rename or move Name Kind Inside, near: Save changes, others: wg46xtffndqrnvw8w5frmk98x505ujm0j7t7zsddu8fdj7p6hms9se4hkseay6nqulxzjq2bstbasi6sz9urzqgpvzuul54ow6jcyzjzurpcre2fk41krv8c }
      merge-or-remove-heading:
        locator: { role: heading, name: Merge or remove }
        fingerprint: { tag: h2, role: heading, text: Merge or remove, id: _r_2_, classes: grow, path: 'div/div/main/div[2]/div/section[3]/div/h2', idPath: '#root/div/main/div[2]/div/section[3]/div/h2', box: [ 33, 1333, 346, 26 ], context: No stock is lost either way., near: No stock is lost either way. Save changes, others: kmacwg46ndqrxtffnvw8w5frmk98x505ujm0j7t7zsddu8fdj7p6se4hhms9kseay6nqulxzstbajq2bsi6sz9urzqgpl54ovzuuyzjzw6jcre2furpcrv8c }
      merge-into-button:
        locator: { role: button, name: Merge into… }
        fingerprint: { tag: button, role: button, text: Merge into…, type: button, classes: button, path: 'div/div/main/div[2]/div/section[3]/div[2]/button', idPath: '#root/div/main/div[2]/div/section[3]/div[2]/button', box: [ 33, 1412, 181, 48 ], context: Merge or remove No stock is lost either way., near: Remove… No stock is lost either way., others: ui8grjgcz6dnug7cldsznkzxltaxpw6vjj9vxcoymaj4vktwrj99uyz3spyvwt83rztetfg4w439o7pqywf8ndd5vfery3mv }
      remove-button:
        locator: { role: button, name: Remove… }
        fingerprint: { tag: button, role: button, text: Remove…, type: button, classes: button, path: 'div/div/main/div[2]/div/section[3]/div[2]/button[2]', idPath: '#root/div/main/div[2]/div/section[3]/div[2]/button[2]', box: [ 224, 1412, 155, 48 ], context: Merge or remove No stock is lost either way., near: Merge into… No stock is lost either way., others: gs6oui8grjgcug7cjj9vltaxxcoynkzxpw6vldszmaj4vktwrj99uyz3spyvwt83rztetfg4w439o7pqndd5ywf8vfery3mv }
    offered: ord2ybeyv34iqsatgablrdv9tzb6km0yi7f7y1lchkkiy091lrd4gy1smd2wu9ltyybkgc0jhrdlsatgu7ciyl04lshkmvr6o8luomjnrglszoccws9iivllo9lhhuibqp56xevhx8mfzydnnaucsnzf
  items-edit:
    path: /items/:id/edit
    example: /items/gl-100/edit
    title: Edit Nitrile gloves · aInventory
    elements:
      back-link:
        locator: { role: link, name: Back }
        fingerprint: { tag: a, role: link, name: Back, href: /items/gl-100, classes: button quiet icon-only, path: div/div/main/div/a, idPath: '#root/div/main/div/a', box: [ 16, 80, 48, 48 ], context: Edit Nitrile gloves, near: Edit Nitrile gloves Name aInventory, others: vfery3mvui8grjgckkhhldsznkzxltaxjj9vxcoyw1ixv8f0 }
      edit-nitrile-gloves-heading:
        locator: { role: heading, name: Edit Nitrile gloves }
        fingerprint: { tag: h1, role: heading, text: Edit Nitrile gloves, path: div/div/main/div/div/h1, idPath: '#root/div/main/div/div/h1', box: [ 76, 90, 320, 29 ], context: 'Name Part number Category Unit Minimum Usual place A new place is made as you name it, such as Lab / Drawer 3. Descripti', near: Name aInventory, others: xtffxm1vxukhy7zsqwn7hyirvl6gmcvbya1ql7ixkf1jzsddw7q1q82otufvrliw }
      name-field:
        locator: { role: textbox, name: Name }
        fingerprint: { tag: input, role: textbox, name: Name, id: _r_0_, field: name, type: text, path: div/div/main/form/div/div/input, idPath: '#root/div/main/form/div/div/input', box: [ 33, 186, 346, 48 ], context: Name, near: Name Part number Category, others: xukhusozhyirjsvxqwn7knj2vl6goyqrmcvbw8wal7ixpuo6q82op8turliwzjxz }
      part-number-field:
        locator: { role: textbox, name: Part number }
        fingerprint: { tag: input, role: textbox, name: Part number, id: _r_1_, field: partNumber, type: text, path: 'div/div/main/form/div[2]/div/div/input', idPath: '#root/div/main/form/div[2]/div/div/input', box: [ 33, 275, 167, 48 ], context: Part number, near: Part number Category Unit Minimum, others: xtffvp7chyirjsvxmcvbw8waqwn7knj2vl6goyqrl7ixpuo6q82op8turliwzjxz }
      category-field:
        locator: { role: combobox, name: Category }
        fingerprint: { tag: input, role: combobox, name: Category, id: _r_2_, field: category, type: text, path: 'div/div/main/form/div[2]/div[2]/div/input', idPath: '#root/div/main/form/div[2]/div[2]/div/input', box: [ 212, 275, 167, 48 ], context: Category, near: Category Part number Unit Minimum, others: vl6goyqrxukhusozxtffvp7chyirjsvxmcvbw8wal7ixpuo6q82op8turliwzjxz }
      unit-field:
        locator: { role: textbox, name: Unit }
        fingerprint: { tag: input, role: textbox, name: Unit, id: _r_3_, field: unit, type: text, placeholder: 'pcs, m, kg', path: 'div/div/main/form/div[2]/div[3]/div/input', idPath: '#root/div/main/form/div[2]/div[3]/div/input', box: [ 33, 364, 167, 48 ], context: Unit, near: Unit Minimum Usual place, others: xukhusozmcvbw8waxtffvp7cvl6goyqrqwn7knj2l7ixpuo6q82op8turliwzjxz }
      minimum-field:
        locator: { role: textbox, name: Minimum }
        fingerprint: { tag: input, role: textbox, name: Minimum, id: _r_4_, field: minimum, type: text, path: 'div/div/main/form/div[2]/div[4]/div/input', idPath: '#root/div/main/form/div[2]/div[4]/div/input', box: [ 212, 364, 167, 48 ], context: Minimum, near: Minimum Unit Usual place, others: qwn7knj2hyirjsvxxukhusozmcvbw8waxtffvp7cl7ixpuo6q82op8turliwzjxz }
      usual-place-field:
        locator: { role: combobox, name: Usual place }
        fingerprint: { tag: input, role: combobox, name: Usual place, id: _r_5_, field: location, type: text, path: 'div/div/main/form/div[3]/div/input', idPath: '#root/div/main/form/div[3]/div/input', box: [ 33, 453, 346, 48 ], context: 'Usual place A new place is made as you name it, such as Lab / Drawer 3.', near: 'Usual place A new is made as you name it, such Lab', others: hyirjsvxl7ixpuo6xukhusozvl6goyqrqwn7knj2xtffvp7cq82op8turliwzjxz }
      description-field:
        locator: { role: textbox, name: Description }
        fingerprint: { tag: textarea, role: textbox, name: Description, id: _r_6_, field: description, path: 'div/div/main/form/div[4]/div/textarea', idPath: '#root/div/main/form/div[4]/div/textarea', box: [ 33, 585, 346, 68 ], context: Description, near: Description Save changes Archive A new place is made as you name, others: mcvbw8wahyirjsvxvl6goyqrxukhusozq82op8tuqwn7knj2xtffvp7crliwzjxz }
      save-changes-button:
        locator: { role: button, name: Save changes }
        fingerprint: { tag: button, role: button, text: Save changes, field: intent, type: submit, classes: button primary, path: 'div/div/main/form/div[5]/button', idPath: '#root/div/main/form/div[5]/button', box: [ 33, 669, 182, 48 ], context: 'Name Part number Category Unit Minimum Usual place A new place is made as you name it, such as Lab / Drawer 3. Descripti', near: Archive Barcodes, others: ldsznkzxltaxkkhhjj9vxcoyw1ixv8f0ywf8vfery3mv }
      archive-button:
        locator: { role: button, name: Archive }
        fingerprint: { tag: button, role: button, text: Archive, type: button, classes: button, path: 'div/div/main/form/div[5]/button[2]', idPath: '#root/div/main/form/div[5]/button[2]', box: [ 225, 669, 154, 48 ], context: 'Name Part number Category Unit Minimum Usual place A new place is made as you name it, such as Lab / Drawer 3. Descripti', near: Save changes Barcodes, others: jj9vltaxxcoyw1ixnkzxui8grjgcldszv8f0ywf8vfery3mv }
      barcodes-region:
        locator: { role: region, name: Barcodes }
        fingerprint: { tag: section, role: region, name: Barcodes, text: Barcodes012345678905Another barcode, classes: card stack, path: 'div/div/main/div[2]/section', idPath: '#root/div/main/div[2]/section', box: [ 16, 750, 380, 220 ], context: Merge a duplicate The item to keep, near: Home Items Scan Photo Admin Save changes Archive Merge a duplicate, others: zsddl7ixtufvya1qrliwmcvbhyirvl6gxukhqwn7xtffzz93xm1vy7zs }
      barcodes-heading:
        locator: { role: heading, name: Barcodes }
        fingerprint: { tag: h2, role: heading, text: Barcodes, id: _r_7_, classes: grow, path: 'div/div/main/div[2]/section/div/h2', idPath: '#root/div/main/div[2]/section/div/h2', box: [ 33, 767, 346, 26 ], context: 012345678905 Another barcode, near: Home Items Scan Photo Admin 012345678905 Save changes Archive, others: zsddw7q1q82ol7ixtufvya1qrliwmcvbhyirvl6gxukhqwn7xtffzz93xm1vy7zs }
      remove-012345678905-button:
        locator: { role: button, name: Remove 012345678905 }
        fingerprint: { tag: button, role: button, name: Remove 012345678905, type: button, classes: button quiet icon-only, path: 'div/div/main/div[2]/section/ul/li/button', idPath: '#root/div/main/div[2]/section/ul/li/button', box: [ 331, 813, 48, 48 ], context: '012345678905', near: Admin Photo 012345678905 Barcodes Another barcode, others: xcoyjj9vv8f0rjgcltaxkkhhnkzxui8gldszywf8y3mvvfer }
      another-barcode-field:
        locator: { role: textbox, name: Another barcode }
        fingerprint: { tag: input, role: textbox, name: Another barcode, id: _r_8_, field: barcode, type: text, path: 'div/div/main/div[2]/section/form/div/div/input', idPath: '#root/div/main/div[2]/section/form/div/div/input', box: [ 33, 906, 290, 48 ], context: Another barcode, near: Another barcode Merge a duplicate, others: rliwzjxzl7ixpuo6mcvbw8wahyirjsvxvl6goyqrxukhusozqwn7knj2xtffvp7c }
      add-barcode-button:
        locator: { role: button, name: Add barcode }
        fingerprint: { tag: button, role: button, name: Add barcode, field: intent, type: submit, classes: button primary icon-only, path: 'div/div/main/div[2]/section/form/div/div/button', idPath: '#root/div/main/div[2]/section/form/div/div/button', box: [ 331, 906, 48, 48 ], context: Another barcode, near: Another barcode Merge a duplicate, others: w1ixxcoyjj9vltaxkkhhnkzxldszui8gywf8y3mvvfer }
      merge-a-duplicate-region:
        locator: { role: region, name: Merge a duplicate }
        fingerprint: { tag: section, role: region, name: Merge a duplicate, text: Merge a duplicateThe item to keep, classes: card stack, path: 'div/div/main/div[2]/section[2]', idPath: '#root/div/main/div[2]/section[2]', box: [ 16, 987, 380, 148 ], context: Barcodes 012345678905 Another barcode, others: q82ow7q1zsddkf1jl7ixya1qmcvbhyirvl6gxukhqwn7xtffzz93xm1vy7zs }
      merge-a-duplicate-heading:
        locator: { role: heading, name: Merge a duplicate }
        fingerprint: { tag: h2, role: heading, text: Merge a duplicate, id: _r_9_, classes: grow, path: 'div/div/main/div[2]/section[2]/div/h2', idPath: '#root/div/main/div[2]/section[2]/div/h2', box: [ 33, 1004, 346, 26 ], context: The item to keep, near: The item to keep, others: rliwq82ow7q1zsddkf1jl7ixya1qmcvbhyirvl6gxukhqwn7xtffzz93xm1vy7zs }
      the-item-to-keep-field:
        locator: { role: searchbox, name: The item to keep }
        fingerprint: { tag: input, role: searchbox, name: The item to keep, id: _r_a_, field: pick, type: search, placeholder: 'Name, number, place or category', path: 'div/div/main/div[2]/section[2]/div[2]/div/div/input', idPath: '#root/div/main/div[2]/section[2]/div[2]/div/div/input', box: [ 33, 1070, 346, 48 ], context: The item to keep, near: The item to keep Merge a duplicate, others: q82op8tul7ixpuo6mcvbw8wahyirjsvxvl6goyqrxukhusozqwn7knj2xtffvp7c }
    offered: ord2op7msatgt86uguysqxkzs59skj4wjyoglshkh4velridz169hpfwqudpgx7al7svypd0wmtf
shared:
  elements:
    up-to-date:
      locator: { role: link, name: "Sync: Up to date" }
      fingerprint: { tag: a, role: link, name: 'Sync: Up to date', text: Up to date, href: /sync, classes: sync-badge good, path: div/div/header/a, idPath: '#root/div/header/a', box: [ 223, 8, 131, 44 ], context: aInventory Test Admin, near: aInventory Dashboard, others: y3mvhugcxujygxqqjwd8v8hplfhelux1kseasi6su8fdjj9vltaxxcoynkzxkmj7ldszk223 }
    account-of-test-admin-link:
      locator: { role: link, name: Account of Test Admin }
      fingerprint: { tag: a, role: link, name: Account of Test Admin, text: Test Admin, href: /account, classes: button quiet account, path: 'div/div/header/a[2]', idPath: '#root/div/header/a[2]', box: [ 358, 6, 48, 48 ], context: aInventory Up to date, near: Up to date Dashboard, others: vferhugcxujygxqqjwd8v8hplfhelux1kseasi6su8fdxcoyjj9vltaxnkzxkmj7ldszk223 }
    home-link:
      locator: { role: link, name: Home }
      fingerprint: { tag: a, role: link, text: Home, href: /, path: div/div/nav/a, idPath: '#root/div/nav/a', box: [ 0, 779, 82, 60 ], context: Items Scan Photo Places Labels Audit log Admin, near: 'Items Created: Resistor 10k in Shelf A / Box 7 Seed ·', others: nkzxkmj7u8fdk223ltaxsi6skseajj9vxcoylfhelux1v8hpgxqqxujyjwd8hugcvfery3mv }
    items-link:
      locator: { role: link, name: Items }
      fingerprint: { tag: a, role: link, text: Items, href: /items, path: 'div/div/nav/a[2]', idPath: '#root/div/nav/a[2]', box: [ 82, 779, 82, 60 ], context: Home Scan Photo Places Labels Audit log Admin, near: 'Home Created: Resistor 10k in Shelf A / Box 7 Seed ·', others: kmj7u8fdldszltaxk223si6sjj9vkseaxcoylux1lfhegxqqv8hpxujyjwd8hugcvfery3mv }
    scan-link:
      locator: { role: link, name: Scan }
      fingerprint: { tag: a, role: link, text: Scan, href: /scan, path: 'div/div/nav/a[3]', idPath: '#root/div/nav/a[3]', box: [ 165, 779, 82, 60 ], context: Home Items Photo Places Labels Audit log Admin, near: 'Photo Created: Resistor 10k in Shelf A / Box 7 Seed ·', others: kmj7u8fdjj9vnkzxk223si6sldszxcoyksealux1lfhegxqqxujyv8hphugcjwd8vfery3mv }
    photo-link:
      locator: { role: link, name: Photo }
      fingerprint: { tag: a, role: link, text: Photo, href: /onboard, path: 'div/div/nav/a[4]', idPath: '#root/div/nav/a[4]', box: [ 247, 779, 82, 60 ], context: Home Items Scan Places Labels Audit log Admin, near: 'Scan Created: Resistor 10k in Shelf A / Box 7 Seed ·', others: ltaxxcoykmj7u8fdk223nkzxsi6sldszksealux1lfhexujygxqqv8hphugcjwd8vfery3mv }
    admin-link:
      locator: { role: link, name: Admin }
      fingerprint: { tag: a, role: link, text: Admin, href: /admin, path: 'div/div/nav/a[8]', idPath: '#root/div/nav/a[8]', box: [ 330, 779, 82, 60 ], context: Home Items Scan Photo Places Labels Audit log, near: '+400 → 40 0 Photo Created: Fuse 5 A in Shelf Seed', others: jj9vltaxkmj7u8fdk223nkzxsi6slux1ksealdszlfhexujygxqqhugcv8hpjwd8y3mvvfer }
  offered: ov3cri6ggiz5g3nkh92zjkrcv5vh
