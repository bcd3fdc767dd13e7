import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { sumOf } from '../../kit/stack/scheduling/stack-counts.ts';

/* Counts the CPU time of this process's descendants by their kind, from Linux's /proc. */

const TICKS_A_SECOND = 100;

const RENDERERS = "Chromium's renderers";
const OTHER_PROGRAMS = 'npm, the set-up and other programs';
/** The first pattern that fits a command line names its kind. */
const KINDS: [RegExp, string][] = [
  [/--type=renderer/, RENDERERS],
  [/--type=gpu-process/, "Chromium's GPU processes"],
  [/--type=(utility|zygote)|--remote-debugging-pipe/, "Chromium's other processes"],
  [/playwright.*(workerProcessEntry|common\/process)\.js/, "Playwright's workers"],
  [/playwright.* test\b/, "Playwright's runner"],
  [/supervisor\/main\.js/, 'The supervisor'],
  [/backend\/dist\/main\.js/, 'Backends'],
  [/services\/dist\/|slapd/, 'Frontends and OpenLDAP'],
];

interface Sample {
  parentId: number;
  command: string;
  own: number;
  /** The time of the children that have ended, with that of their own children. */
  reaped: number;
}

interface Descendant extends Sample {
  children: Descendant[];
}

export class CpuProfile {
  static readonly isAvailable = existsSync('/proc/self/stat');
  readonly #descendants: Descendant[] = [];
  /** The running processes by id, with null for those that are no descendants. */
  readonly #running = new Map<number, Descendant | null>();
  readonly #busyAtStart = busySeconds();

  /** Call this several times a second, because a process can only be read while it runs. */
  sample(): void {
    const ids = new Set(readdirSync('/proc').map(Number).filter(Boolean));
    for (const [id, known] of this.#running) {
      // The id of a process that has ended is used again.
      if (!ids.has(id)) this.#running.delete(id);
      const sample = known && sampleOf(id);
      // A process has no command line while it ends.
      if (sample) Object.assign(known, sample, { command: sample.command || known.command });
    }
    for (const id of ids) this.#identify(id);
  }

  #identify(id: number): Descendant | null {
    const known = this.#running.get(id);
    if (known !== undefined) return known;
    const sample = sampleOf(id);
    const parent = sample && this.#identify(sample.parentId);
    const found = sample && (parent || sample.parentId === process.pid) ? { ...sample, children: [] } : null;
    this.#running.set(id, found);
    if (found) this.#descendants.push(found);
    if (found) parent?.children.push(found);
    return found;
  }

  /** The seconds of each kind, largest first, and then those of the rest of the machine. */
  seconds(): [kind: string, seconds: number][] {
    const totals = new Map<string, number>();
    const add = (kind: string, seconds: number): unknown => totals.set(kind, (totals.get(kind) ?? 0) + seconds);
    for (const descendant of this.#descendants) {
      const { command, own } = descendant;
      add(KINDS.find(([pattern]) => pattern.test(command))?.[1] ?? OTHER_PROGRAMS, own);
      // Renderers are the children of a zygote.
      add(command.includes('--type=zygote') ? RENDERERS : OTHER_PROGRAMS, unseenUnder(descendant));
    }
    const rest = busySeconds() - this.#busyAtStart - sumOf([...totals.values()]);
    return [
      ...[...totals].sort(([, a], [, b]) => b - a),
      ['The rest of the machine, with containers', Math.max(rest, 0)],
    ];
  }
}

/** What children used after their last sample, or without ever being sampled, shows only in their parent. */
function unseenUnder({ reaped, children }: Descendant): number {
  return Math.max(reaped - sumOf(children.map(totalOf)), 0);
}

function totalOf({ own, reaped, children }: Descendant): number {
  return own + Math.max(reaped, sumOf(children.map(totalOf)));
}

/** Undefined if the process is gone. */
function sampleOf(pid: number): Sample | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The program's name, in brackets, may hold spaces.
    const fields = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
    return {
      parentId: fields[1] ?? 0,
      command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' '),
      own: sumOf(fields.slice(11, 13)) / TICKS_A_SECOND,
      reaped: sumOf(fields.slice(13, 15)) / TICKS_A_SECOND,
    };
  } catch {
    return undefined;
  }
}

function busySeconds(): number {
  const [, ...ticks] = readFileSync('/proc/stat', 'utf8').split('\n', 1).join().split(/ +/).map(Number);
  const [user = 0, nice = 0, system = 0, _idle, _waiting, interrupts = 0, softInterrupts = 0] = ticks;
  return (user + nice + system + interrupts + softInterrupts) / TICKS_A_SECOND;
}
