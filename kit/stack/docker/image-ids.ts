import { randomUUID } from 'node:crypto';
import { execa } from 'execa';
import { ignoreError } from '../../common/index.ts';
import type { Services } from '../compose/model.ts';
import { isAlwaysBuilt } from '../isolation/own-images.ts';
import { baseImagesOf } from './base-images.ts';
import { engineApi } from './engine-client.ts';

const PULL_MS = 10 * 60_000;

/**
 * The id of each image that the services run or are built on, by its name. With `pulls`, those that every start would
 * pull are pulled first. A build from a URL gets a new id each time, since nothing here shows whether it has changed.
 */
export async function imageIds(services: Services, { pulls }: { pulls: boolean }): Promise<Record<string, string>> {
  const engine = await engineApi();
  const ids: Record<string, string> = {};
  const idOf = async (image: string): Promise<void> => {
    const found = await engine
      .getImage(image)
      .inspect()
      .catch(ignoreError(`looking for the image ${image}`));
    ids[image] = found?.Id ?? '';
  };
  await Promise.all(
    Object.values(services).map(async (service) => {
      const { image, build, pull_policy: policy, platform } = service;
      if (!isAlwaysBuilt(service)) {
        if (!image) return;
        const args = ['pull', ...(typeof platform === 'string' ? [`--platform=${platform}`] : []), '--', image];
        if (pulls && policy === 'always')
          await execa('docker', args, { reject: false, timeout: PULL_MS, windowsHide: true });
        return idOf(image);
      }
      const context = String(build?.context);
      if (/^(\w+:\/\/|git@)/.test(context)) ids[`of ${context.replace(/\/\/[^/]*@/, '//')}`] = randomUUID();
      await Promise.all(baseImagesOf(build ?? {}).map(idOf));
    }),
  );
  return ids;
}
