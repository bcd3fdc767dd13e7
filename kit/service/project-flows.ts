import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { messageOf } from '../common/index.ts';
import { flowsUnder, type LoadedFlow, loadFlow, stemOf } from '../flow/index.ts';

const LONGEST_ID = 90;

export interface ProjectFlow {
  test_case_id: string;
  /** The absolute path of the flow. */
  path: string;
  /** Its path within the project's folder of flows. */
  file: string;
  name: string;
  /** When the flow, or a file that it uses, was last changed. */
  updated_at: string;
  /** The flow, or the reason why it cannot be read. */
  loaded: LoadedFlow | string;
}

/** Reads the flows in the project's folder as they are now, so that one that `agent` or `mcp` saves shows at once. */
export class ProjectFlows {
  readonly #folder: string;
  readonly #login: string | undefined;
  #known = new Map<string, ProjectFlow>();

  /** `login` is the flow that runs before each session, which is no test of its own. */
  constructor(folder: string, login?: LoadedFlow) {
    this.#folder = folder;
    this.#login = login?.file;
  }

  list(): ProjectFlow[] {
    const paths = existsSync(this.#folder) ? flowsUnder(this.#folder).filter((path) => path !== this.#login) : [];
    this.#known = new Map(paths.map((path) => [path, this.#read(path)]));
    return [...this.#known.values()];
  }

  find(id: string): ProjectFlow | undefined {
    return id.startsWith('flow:') ? this.list().find(({ test_case_id }) => test_case_id === id) : undefined;
  }

  #read(path: string): ProjectFlow {
    const known = this.#known.get(path);
    if (known && typeof known.loaded !== 'string' && known.updated_at === lastChange([...known.loaded.files.keys()]))
      return known;
    const file = relative(this.#folder, path).replaceAll('\\', '/');
    const own = { test_case_id: idOf(file), path, file };
    try {
      const loaded = loadFlow(path);
      return { ...own, name: loaded.name, updated_at: lastChange([...loaded.files.keys()]), loaded };
    } catch (error) {
      return { ...own, name: stemOf(path), updated_at: lastChange([path]), loaded: messageOf(error) };
    }
  }
}

/** A file that is gone counts as changed now. */
function lastChange(paths: string[]): string {
  const times = paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  return new Date(Math.max(...times)).toISOString();
}

/** The id of `shop/pay.flow.yml` is `flow:shop:pay`. A name that an id cannot hold gets a digest, to stay unique. */
function idOf(file: string): string {
  const stem = file.replace(/\.flow\.yml$/, '');
  const plain = stem.replace(/[^\w./-]/g, '_').slice(0, LONGEST_ID - 9);
  const digest = plain === stem ? '' : `@${createHash('sha256').update(file).digest('hex').slice(0, 8)}`;
  return `flow:${plain.replaceAll('/', ':')}${digest}`;
}
