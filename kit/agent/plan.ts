import { z } from 'zod';

export const plan = z
  .array(z.object({ title: z.string().min(1).max(200), status: z.enum(['pending', 'in_progress', 'done']) }))
  .min(1)
  .max(20)
  .refine(
    (items) => items.filter(({ status }) => status === 'in_progress').length <= 1,
    'only one item can be in_progress at a time',
  );

export type Plan = z.output<typeof plan>;

const MARKS = { pending: '[ ]', in_progress: '[>]', done: '[x]' };

export const describePlan = (items: Plan): string =>
  items.map(({ title, status }) => `${MARKS[status]} ${title}`).join('\n');
