import { parseArgsStringToArgv } from 'string-argv';
import { z } from 'zod';
import { asMapping } from './merge.ts';
import { portsSchema } from './service-ports.ts';

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const flag = z.union([z.boolean(), z.stringbool()]);

const command = z
  .union([z.string().transform((line) => parseArgsStringToArgv(line)), z.array(scalar)], {
    error: 'expected a command, as a string or a list',
  })
  .pipe(z.tuple([z.string({ error: 'expected a command' })], z.string()));

const listOrMap = <T extends z.ZodType>(value: T): z.ZodType<Record<string, z.output<T>>> =>
  z.preprocess(
    (given) => (Array.isArray(given) || given == null ? asMapping(given) : given),
    z.record(z.string(), value),
  );

/** A null value stands for the variable of the same name. */
const environment = listOrMap(scalar.nullable());

const dependency = z.preprocess(
  (given) => given ?? {},
  z.object({
    condition: z
      .enum(['service_started', 'service_healthy', 'service_completed_successfully'])
      .default('service_started'),
    required: flag.default(true),
  }),
);

const envFile = z.preprocess(
  (given) => (typeof given === 'string' ? { path: given } : given),
  z.object({ path: z.string(), required: flag.default(true), format: z.string().optional() }),
);

/** The keys of a Compose service that Soundstage reads itself. Others pass through. */
export const serviceSchema = z.looseObject({
  ports: portsSchema.default([]),
  environment: environment.default({}),
  env_file: z.preprocess((given) => [given].flat(), z.array(envFile)).optional(),
  depends_on: listOrMap(dependency).default(() => ({})),
  'x-ready': z.string().startsWith('/', 'expected a path, such as /health').optional(),
  'x-one-off': flag.optional(),
  'x-process': z
    .strictObject({
      command,
      environment: environment.default({}),
      working_dir: z.string().default('.'),
      healthcheck: command.optional(),
      user: z.string().optional(),
      ignore: z.array(z.string()).optional(),
    })
    .optional(),
});

export type ComposeService = z.output<typeof serviceSchema>;
