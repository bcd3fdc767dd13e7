/** These fields have a label that is not just their key split into words. */
const NAMES: Record<string, string> = {
  location: 'place',
  photoId: 'photo',
  geminiModel: 'Gemini model',
  geminiBaseUrl: 'Gemini address',
  geminiKey: 'Gemini API key',
  claudeModel: 'Claude model',
  claudeBaseUrl: 'Claude address',
  claudeKey: 'Claude API key',
  timeoutSeconds: 'time-out in seconds',
  retryWaitSeconds: 'retry after seconds',
  recheckMinutes: 'recheck after minutes',
  sessionHours: 'hours that a sign-in lasts',
  url: 'address',
  startTls: 'StartTLS',
  caCertificate: 'CA certificate',
  bindDn: 'bind DN',
  baseDn: 'base DN',
  userFilter: 'filter for people',
};

export function nameOfField(key: string): string {
  return NAMES[key] ?? key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
