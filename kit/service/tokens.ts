import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const TOKENS_VARIABLE = 'SOUNDSTAGE_TOKENS';
export const DEFAULT_TENANT = 'default';

/** The tenant of each token. A tenant can have several. */
export type Tokens = ReadonlyMap<string, string>;

/** Parses `tenant=token,…`. Its errors quote nothing, since any part may be a token. */
export function parseTokens(text: string): Tokens {
  const tokens = new Map<string, string>();
  for (const [index, entry] of text.split(',').entries()) {
    const [, tenant, token] = /^(\w[\w.:@-]{0,99})=([!-~]+)$/.exec(entry.trim()) ?? [];
    const place = `Entry ${index + 1} of ${TOKENS_VARIABLE}`;
    if (!tenant || !token) throw new Error(`${place} is not tenant=token. Write it like acme=TOKEN,globex=TOKEN.`);
    if (tokens.has(token)) throw new Error(`${place} repeats a token. Give each tenant its own.`);
    tokens.set(token, tenant);
  }
  return tokens;
}

/** Returns the token in the data folder, and creates it on first use. */
export function storedToken(dir: string): string {
  const path = join(dir, 'token');
  if (!existsSync(path))
    writeFileSync(path, `${randomBytes(24).toString('base64url')}\n`, { mode: 0o600, flush: true });
  const token = readFileSync(path, 'utf8').trim();
  if (!/^[!-~]+$/.test(token)) throw new Error(`${path} holds no token. Remove it, and a new one is made.`);
  return token;
}

/** Returns a token's tenant. The comparison takes constant time, so that timing gives nothing away. */
export function tenantOf(tokens: Tokens, given: string): string | undefined {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const wanted = digest(given);
  return [...tokens].filter(([token]) => timingSafeEqual(digest(token), wanted))[0]?.[1];
}
