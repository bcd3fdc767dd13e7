import { debugLog } from '../../common/index.ts';
import type { Builds } from './base-images.ts';
import { type ComposeCall, runCompose } from './compose-command.ts';
import { engineApi } from './engine-client.ts';

/** Builds and pulls ahead of `compose up`, which can neither be cancelled nor be given more time. */
export async function prepareImages(
  { services, bases }: Builds,
  call: ComposeCall,
  notice: (message: string) => void,
): Promise<void> {
  const engine = await engineApi();
  // The engine answers with an error if it does not have the image.
  const exists = (image: string): Promise<boolean> =>
    engine
      .getImage(image)
      .inspect()
      .then(Boolean, () => false);
  const toDo = { pull: [] as string[], build: [] as string[] };
  const builtImages = Object.values(services).flatMap(({ build, image }) => (build ? image : []));
  for (const [name, { image = '', build, pull_policy: policy }] of Object.entries(services)) {
    if (policy !== 'build' && policy !== 'always' && (await exists(image))) continue;
    if (policy === 'always' || (!build && policy !== 'never' && !builtImages.includes(image))) toDo.pull.push(name);
    else if (build) toDo.build.push(name);
  }
  for (const verb of ['pull', 'build'] as const) {
    const names = toDo[verb];
    if (names.length === 0) continue;
    notice(`${verb}ing the image${names.length > 1 ? 's' : ''} of ${names.join(', ')}`);
    for (const batch of verb === 'build' ? basesFirst(names, bases) : [names]) {
      debugLog('docker', `${verb}ing ${batch.map((name) => services[name]?.image).join(', ')}`);
      await runCompose(call, verb, ...batch);
    }
  }
}

/** Compose builds all that one call names at the same time. */
function basesFirst(names: string[], bases: Builds['bases']): string[][] {
  const waiting = names.filter((name) => bases[name]?.some((base) => names.includes(base)));
  if (waiting.length === 0 || waiting.length === names.length) return [names];
  return [names.filter((name) => !waiting.includes(name)), ...basesFirst(waiting, bases)];
}
