import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { getContainerRuntimeClient } from 'testcontainers';
import type { StackPlan } from '../runtime.ts';

const LONGEST_WAIT_MS = 30 * 60_000;
const SHOWN_LINES = 20;

/**
 * Names for the images of services that have `build` and no `image`. Compose would name them after the project,
 * and so leave new ones behind with each run.
 */
export function builtImagesOf({ composeFiles, name: stack, services }: StackPlan): Record<string, string> {
  const place = createHash('sha256').update(composeFiles[0]).digest('hex').slice(0, 8);
  const unnamed = Object.keys(services).filter((name) => services[name]?.build && !services[name].image);
  const words = (text: string): string => text.toLowerCase().replace(/[^a-z\d]+/g, '-');
  return Object.fromEntries(unnamed.map((name) => [name, `${words(`soundstage-${place}-${name}-image`)}:${stack}`]));
}

export interface ImageWork {
  plan: StackPlan;
  files: string[];
  signal: AbortSignal;
  notice(message: string): void;
}

/** Builds and pulls ahead of `compose up`, which can neither be cancelled nor be given more time. */
export async function prepareImages(work: ImageWork): Promise<void> {
  const engine = (await getContainerRuntimeClient()).container.dockerode;
  const exists = (image: string): Promise<boolean> =>
    engine
      .getImage(image)
      .inspect()
      .then(Boolean, () => false);
  const toDo = { pull: [] as string[], build: [] as string[] };
  for (const [name, { image, build, pull_policy }] of Object.entries(work.plan.services)) {
    if (typeof image === 'string' && (await exists(image))) continue;
    if (build) toDo.build.push(name);
    else if (image && pull_policy !== 'never') toDo.pull.push(name);
  }
  for (const verb of ['pull', 'build'] as const) if (toDo[verb].length > 0) await compose(verb, toDo[verb], work);
}

async function compose(verb: 'pull' | 'build', services: string[], work: ImageWork): Promise<void> {
  const { plan, files, signal, notice } = work;
  notice(`${verb}ing the image${services.length > 1 ? 's' : ''} of ${services.join(', ')}`);
  const options = [
    ...['--project-name', plan.id],
    ...files.flatMap((file) => ['--file', file]),
    ...plan.profiles.flatMap((profile) => ['--profile', profile]),
  ];
  const { execa } = await import('execa');
  const result = await execa('docker', ['compose', ...options, verb, ...services], {
    cwd: dirname(plan.composeFiles[0]),
    env: plan.variables,
    cancelSignal: signal,
    timeout: LONGEST_WAIT_MS,
    stdin: 'ignore',
    all: true,
    reject: false,
  });
  if (!result.failed) return;
  const what = result.timedOut ? `took more than ${LONGEST_WAIT_MS / 60_000} minutes` : 'failed';
  throw new Error([`docker compose ${verb} ${what}.`, ...result.all.split('\n').slice(-SHOWN_LINES)].join('\n  '));
}
