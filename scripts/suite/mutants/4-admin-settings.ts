import type { Bug } from '../mutation/planted/mutant.ts';

export const bugs: Bug[] = [
  {
    name: 'member-may-delete-users',
    file: 'backend/src/admin/user-routes.ts',
    find: "{ config, schema: { summary: 'Delete a local user'",
    replacement: "{ config: { access: 'member' }, schema: { summary: 'Delete a local user'",
    tag: '@admin-01',
  },
  {
    name: 'last-admin-deleted',
    file: 'backend/src/admin/user-routes.ts',
    find: "        db.run('DELETE FROM users WHERE id = ?', target.id);\n        keepAnAdmin(target);",
    replacement: "        keepAnAdmin(target);\n        db.run('DELETE FROM users WHERE id = ?', target.id);",
    tag: '@admin-04',
  },
  {
    name: 'key-saved-before-its-test',
    file: 'backend/src/admin/settings-routes.ts',
    find: '      const warning = await checks.beforeSave?.(next, present).catch(asRefusal);\n      db.transaction(() => {\n        requireRevision(body.revision);\n        settings.write(section, next);',
    replacement:
      '      settings.write(section, next);\n      const warning = await checks.beforeSave?.(next, present).catch(asRefusal);\n      db.transaction(() => {',
    tag: '@admin-11',
  },
  {
    name: 'failed-backup-not-audited',
    file: 'backend/src/backups/backups.ts',
    find: "      recordEvent(db, actor, 'database.backupFailed', {}, { cause: message });\n",
    replacement: '',
    tag: '@admin-15',
  },
  {
    name: 'category-items-not-moved',
    file: 'frontend/src/admin/category-manager.tsx',
    find: 'name="moveTo"',
    replacement: 'name="target"',
    tag: '@admin-09',
  },
  {
    name: 'stale-settings-stay-on-screen',
    file: 'frontend/src/admin/settings-form.tsx',
    find: '<Form key={view.revision} ',
    replacement: '<Form ',
    tag: '@admin-13',
  },
];
