import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, shortPath } from '../../common/index.ts';
import type { ComposeModel } from '../compose/model.ts';
import type { ComposeService, Mount } from '../compose/service.ts';
import { statOf } from './host-paths.ts';

/* The settings that a container reads from files of the host, such as a proxy's config or a framework's `.env`. */

export interface SettingsLine {
  /** The file and the line's number. */
  place: string;
  text: string;
}

/** Frameworks load these files by themselves from the top of a source tree. */
const ENV_FILES = ['.env', '.env.local', '.env.development', '.env.development.local'];
const SETTINGS_FOLDER = /^\/etc\/|\/conf(ig|\.d)?(\/|$)/;
const DEEPEST_FOLDER = 2;
const MOST_FILES = 200;
const LARGEST_FILE = 256 * 1024;
const COMMENT = /(^|\s)(#|;|\/\/|--\s).*/;

/**
 * The lines of the settings files that a service mounts. Comments are left out, and so are the variables that the
 * Compose files set, since those win over a file's.
 */
export function mountedSettingsOf(service: ComposeService, model: ComposeModel): SettingsLine[] {
  const overridden = new Set(Object.values(model.services).flatMap(({ environment }) => Object.keys(environment)));
  const configs = Array.isArray(service.configs) ? service.configs : [];
  const paths = [
    ...(service.volumes ?? []).flatMap(settingsFilesOf),
    ...configs.flatMap(({ source }) => model.configs[source]?.file ?? []),
  ];
  return paths.flatMap((path) =>
    linesOf(path).flatMap((line, index) => {
      const [, variable = ''] = /^(?:export )?(\w+)=/.exec(line) ?? [];
      return overridden.has(variable)
        ? []
        : { place: `${shortPath(path)}:${index + 1}`, text: line.replace(COMMENT, '') };
    }),
  );
}

function settingsFilesOf({ type, source, target }: Mount): string[] {
  if (type !== 'bind' || !source) return [];
  if (!statOf(source)?.isDirectory()) return [source];
  if (SETTINGS_FOLDER.test(target)) return filesIn(source, DEEPEST_FOLDER).slice(0, MOST_FILES);
  return ENV_FILES.map((name) => join(source, name));
}

function filesIn(folder: string, depth: number): string[] {
  // The engine may read what this user may not.
  const entries = attempt('reading a mounted folder', () => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => !/\.(md|log|bak|example|sample|dist)$|^\.git/.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return path;
      return depth > 0 ? filesIn(path, depth - 1) : [];
    });
}

function linesOf(path: string): string[] {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size === 0 || stats.size > LARGEST_FILE) return [];
  const text = attempt('reading a mounted file', () => readFileSync(path, 'utf8'));
  return !text || text.includes('\0') ? [] : text.split('\n');
}
