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

/**
 * The resolved Compose files: merged, with their variables and env files filled in, and with only the enabled services.
 */
export type ComposeModel = z.output<typeof modelSchema>;

/** A volume or a network. */
export type Resource = z.output<typeof resource>;

export interface ModelRequest {
  files: ComposeFiles;
  /** The profiles to enable. Default: those in `COMPOSE_PROFILES`. */
  profiles?: string[];
  /** These variables win over the `.env` beside the first file. */
  variables: Variables;
  /** Default: the project name that the developer's own `docker compose up` uses. */
  projectName?: string;
}

export interface ComposeReader {
  /**
   * Reads all services, enabled or not, without filling in variables. The result has the key `include` only if the
   * reader did not follow it.
   */
  readAsWritten(request: ModelRequest): Promise<WrittenModel>;
  resolve(request: ModelRequest): Promise<ComposeModel>;
}

export function mapValues<T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
