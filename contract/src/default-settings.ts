import type { Settings } from './settings.ts';

export const DEFAULT_SETTINGS: Settings = {
  ai: {
    provider: 'gemini',
    geminiModel: 'gemini-flash-latest',
    geminiBaseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    claudeModel: 'claude-haiku-4-5',
    claudeBaseUrl: 'https://api.anthropic.com/v1',
    timeoutSeconds: 60,
    retryWaitSeconds: 1,
  },
  backups: { scheduled: true, everyHours: 24, keep: 7, folder: 'backups' },
  directory: {
    enabled: false,
    url: '',
    startTls: false,
    caCertificate: '',
    bindDn: '',
    baseDn: '',
    userFilter: '(objectClass=inetOrgPerson)',
    idAttribute: 'entryUUID',
    usernameAttribute: 'uid',
    emailAttribute: 'mail',
    nameAttribute: 'cn',
    memberAttribute: 'member',
    adminGroups: [],
    memberGroups: [],
    viewerGroups: [],
    timeoutSeconds: 5,
    recheckMinutes: 5,
  },
  signIn: { sessionHours: 336 },
};
