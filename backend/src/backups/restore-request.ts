/* What the two routes that restore have in common. */

import { restorePreview } from '@ainventory/contract';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import type { Actor } from '../inventory/audit.ts';
import type { Backups } from './backups.ts';

const querystring = z.strictObject({
  dryRun: z.stringbool().default(false).describe('Changes nothing, and answers with the access that would be withheld'),
  bringBack: z
    .string()
    .default('')
    .describe('The ids, joined by commas, of withheld accounts, passwords, roles and settings that shall work again'),
  accounts: z
    .enum(['latest', 'backup'])
    .default('latest')
    .describe('With backup, all accounts, passwords, roles and sign-in settings become exactly those of the backup'),
});

export const restoreSchema = { querystring, response: { 200: restorePreview, 204: z.undefined() } };

export async function answerRestore(
  backups: Backups,
  content: AsyncIterable<Buffer>,
  source: string,
  { query, user }: { query: z.infer<typeof querystring>; user: Actor },
  reply: FastifyReply,
): Promise<FastifyReply> {
  const choice = { accounts: query.accounts, bringBack: query.bringBack.split(',').filter(Boolean) };
  if (query.dryRun) return reply.send(await backups.preview(content, choice));
  await backups.restore(content, source, user, choice);
  return reply.status(204).send();
}
