import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mapValues, type Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { withoutLatest } from '../isolation/own-images.ts';

/*
 * A Dockerfile can start from the image of another service. That image is built first, and the Dockerfile is changed to
 * use the name that isolation has given it.
 */

/** The image in `FROM`, `COPY --from` or the default of an `ARG`, with the text before it. */
const REFERENCE = /(^\s*FROM\s+(?:--\S+\s+)*|[-,]from=|^\s*ARG\s+\w+=["']?)([\w./:-]+)/gim;

export interface Builds {
  services: Services;
  /** For each service, the services whose images its build uses. */
  bases: Record<string, string[]>;
}

/** Makes builds start from the stack's own images. A Dockerfile that has to change is copied into `dir`. */
export function withOwnBases(given: Services, dir: string): Builds {
  const builders = new Map(
    Object.entries(given).flatMap(([name, { build, image = '', 'x-replaces': replaced = [] }]) =>
      build ? [image, ...replaced].map((tag) => [withoutLatest(tag), name] as const) : [],
    ),
  );
  const bases: Builds['bases'] = {};
  const services = mapValues(given, (service, name) => {
    const { build } = service;
    if (!build) return service;
    const [path, text] = dockerfileOf(build);
    const stages = [...text.matchAll(/^\s*FROM\s.*\sAS\s+(\S+)/gim)].map(([, stage]) => stage);
    const own = (tag: string): string => {
      const builder = builders.get(withoutLatest(tag));
      // A Dockerfile that starts from its own service's image means the published one.
      if (!builder || stages.includes(tag) || isSameImage(given[builder], service)) return tag;
      bases[name] = [...(bases[name] ?? []), builder];
      return given[builder]?.image ?? tag;
    };
    const isBaseArgument = (key: string): boolean => new RegExp(`^\\s*FROM\\s.*\\$\\{?${key}\\b`, 'im').test(text);
    const changed = text.replace(REFERENCE, (whole, before: string, tag: string) => {
      const [, argument] = /ARG\s+(\w+)/i.exec(before) ?? [];
      return argument && !isBaseArgument(argument) ? whole : before + own(tag);
    });
    const args =
      build.args &&
      mapValues(build.args, (value, key) => (value && /^\w+$/.test(key) && isBaseArgument(key) ? own(value) : value));
    const source =
      changed === text ? {} : path ? { dockerfile: copied(path, changed, dir, name) } : { dockerfile_inline: changed };
    return { ...service, build: { ...build, args, ...source } };
  });
  return { services, bases };
}

/** The names in a build that may be those of images. Some are only those of its stages. */
export function baseImagesOf(build: NonNullable<ComposeService['build']>): string[] {
  const [, text] = dockerfileOf(build);
  const values: Record<string, string | null | undefined> = {};
  for (const [, name = '', value] of text.matchAll(/^\s*ARG\s+(\w+)(?:=["']?([^\s"']*))?/gim))
    values[name] ??= build.args?.[name] ?? value;
  const filled = text.replace(/\$\{?(\w+)(?::-([^}]*))?\}?/g, (_, name, fallback = '') => values[name] || fallback);
  return [
    ...new Set(
      [...filled.matchAll(REFERENCE)].flatMap(([, before = '', tag = '']) => (/ARG/i.test(before) ? [] : tag)),
    ),
  ];
}

function isSameImage(one: ComposeService | undefined, other: ComposeService): boolean {
  const tagOf = (service?: ComposeService): string | undefined => service?.['x-replaces']?.[0] ?? service?.image;
  return tagOf(one) === tagOf(other);
}

/**
 * Returns the Dockerfile's path (undefined if it is inline) and its text. The text is empty if there is no such file:
 * the context may be a URL, and otherwise Compose reports the missing file.
 */
function dockerfileOf(build: Record<string, unknown>): [string | undefined, string] {
  const { context = '.', dockerfile = 'Dockerfile', dockerfile_inline: inline } = build;
  if (typeof inline === 'string') return [undefined, inline];
  const path = resolve(String(context), String(dockerfile));
  return [path, existsSync(path) ? readFileSync(path, 'utf8') : ''];
}

function copied(original: string, text: string, dir: string, service: string): string {
  const path = join(dir, `.${service}.Dockerfile`);
  writeFileSync(path, text);
  if (existsSync(`${original}.dockerignore`)) copyFileSync(`${original}.dockerignore`, `${path}.dockerignore`);
  return path;
}
