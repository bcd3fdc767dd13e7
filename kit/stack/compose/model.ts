import { z } from 'zod';
import type { Variables } from './interpolate.ts';
import { type ComposeService, serviceSchema } from './service.ts';
import type { WrittenModel } from './written-model.ts';

/** The Compose file, then its override files. */
export type ComposeFiles = [string, ...string[]];

export type Services = Record<string, ComposeService>;

const resource = z.looseObject({
  name: z.string().optional(),
  external: z.unknown().optional(),
  driver: z.string().optional(),
  driver_opts: z.record(z.string(), z.coerce.string()).optional(),
});

const mapOf = <T extends z.ZodType>(value: T): z.ZodType<Record<string, z.output<T>>> =>
  z.preprocess(
    (given) => given ?? {},
    z.record(
      z.string(),
      z.preprocess((entry) => entry ?? {}, value),
    ),
  );

export const modelSchema = z.looseObject({
  services: mapOf(serviceSchema),
  networks: mapOf(resource),
  volumes: mapOf(resource),
  configs: mapOf(z.looseObject({ content: z.string().optional(), file: z.string().optional() })),
});

/** Compose files as one: merged, with their variables and env files filled in, and with the enabled services only. */
export type ComposeModel = z.output<typeof modelSchema>;

/** A volume or a network. */
export type Resource = z.output<typeof resource>;

export interface ModelRequest {
  files: ComposeFiles;
  /** Unset, they come from `COMPOSE_PROFILES`. */
  profiles?: string[];
  /** They win over the `.env` beside the first file. */
  variables: Variables;
  /** Unset, it is the name that the developer's own `docker compose up` uses. */
  projectName?: string;
}

export interface ComposeReader {
  /** All services, enabled or not, with their variables as written. It has `include` only if that was not followed. */
  readAsWritten(request: ModelRequest): Promise<WrittenModel>;
  resolve(request: ModelRequest): Promise<ComposeModel>;
}

export function mapValues<T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
