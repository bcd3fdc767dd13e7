import * as z from 'zod';
import { provider } from './extraction.ts';
import { optionalText, requiredText } from './text.ts';

function between(min: number, max: number): z.ZodNumber {
  const message = `Enter a number from ${min} to ${max}.`;
  return z.number(message).min(min, message).max(max, message);
}

const model = requiredText(100, 'Enter a model.').regex(/^[\w.:@/-]*$/, 'Enter the id of a model, without spaces.');
/** An address is shown and audited, so it cannot carry a password or a key. */
const baseUrl = requiredText(500, 'Enter an address.').pipe(
  z
    .url({ protocol: /^https?$/, error: 'Enter an address that starts with https:// or http://.' })
    .regex(/^[^@?#]*$/, 'Enter the address alone, without a name, a password or a ? part.'),
);

const ai = z.object({
  provider,
  geminiModel: model,
  geminiBaseUrl: baseUrl,
  claudeModel: model,
  claudeBaseUrl: baseUrl,
  timeoutSeconds: between(0.1, 120),
  /** The wait before the first retry. The second waits twice as long. */
  retryWaitSeconds: between(0, 30),
});

const attribute = requiredText(64, 'Enter an attribute.').regex(
  /^([A-Za-z][\w-]*)?$/,
  'Enter the name of one attribute.',
);
const groups = z.array(requiredText(500, 'Enter a group.')).max(50, 'List at most 50 groups.');

const directory = z
  .object({
    enabled: z.boolean(),
    url: optionalText(500).regex(/^(ldaps?:\/\/[^\s/@]+\/?)?$/, 'Enter an address such as ldaps://ldap.example.org.'),
    startTls: z.boolean(),
    caCertificate: optionalText(20_000).regex(/^$|-----BEGIN CERTIFICATE-----/, 'Paste a certificate in PEM form.'),
    bindDn: optionalText(500),
    baseDn: optionalText(500),
    userFilter: requiredText(1000, 'Enter a filter.'),
    idAttribute: attribute,
    usernameAttribute: attribute,
    emailAttribute: attribute,
    nameAttribute: attribute,
    memberAttribute: attribute,
    adminGroups: groups,
    memberGroups: groups,
    viewerGroups: groups,
    /** Below the browser's 10 s, so that the answer arrives before the browser gives up. */
    timeoutSeconds: between(0.1, 8),
    recheckMinutes: between(0, 1440),
  })
  .superRefine((values, context) => {
    const problem = (field: keyof typeof values, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (!values.enabled) return;
    if (!values.url) problem('url', "Enter the server's address.");
    if (!values.baseDn) problem('baseDn', 'Enter the DN under which people and groups are found.');
    if (values.startTls && values.url.startsWith('ldaps:')) problem('url', 'StartTLS needs an ldap:// address.');
  });

/** A shorter sign-in might end before an admin has changed the setting back. */
export const MIN_SESSION_HOURS = 0.25;
const signIn = z.object({ sessionHours: between(MIN_SESSION_HOURS, 8760) });

const backups = z.object({
  scheduled: z.boolean(),
  everyHours: between(1, 8760),
  /** How many scheduled backups stay. */
  keep: between(1, 1000).int('Enter a whole number.'),
  /** On the server, from the data folder unless it is absolute. */
  folder: requiredText(300, 'Enter a folder.'),
});

export const settingsSchemas = { ai, backups, directory, signIn };
export type Section = keyof typeof settingsSchemas;
export type Settings = { [S in Section]: z.infer<(typeof settingsSchemas)[S]> };

/** Each section's secrets, and the address that each is sent to. Changing the address asks for it again. */
export const SECRET_ADDRESSES = {
  ai: { geminiKey: 'geminiBaseUrl', claudeKey: 'claudeBaseUrl' },
  backups: {},
  directory: { bindPassword: 'url' },
  signIn: {},
} as const;
export type Secrets<S extends Section> = Partial<Record<keyof (typeof SECRET_ADDRESSES)[S], string>>;

/** What the browser sees of a section: which secrets are set, never their values. */
export interface SettingsView<S extends Section> {
  values: Settings[S];
  secretsSet: string[];
  revision: number;
  /** After a save, this says why the saved settings may not work. */
  warning?: string;
}

export const categoryName = requiredText(100, 'Enter a name.');
