import { createHash } from 'node:crypto';
import { mapValues, type Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';

/**
 * Renames the images that are built at every start, so that no build replaces an image of the user's. The name is the
 * same in each run. Compose's default name has the project in it, and would leave a new image behind each time. A
 * service may refer to another's image by that default name, with any of `projects` in it.
 */
export function withOwnImages(services: Services, composeFile: string, stack: string, projects: string[]): Services {
  const namesOf = (name: string, { image }: ComposeService): string[] =>
    image ? [image] : projects.flatMap((project) => [`${project}-${name}`, `${project}_${name}`]);
  const builderOf = (service: ComposeService, name: string): string | undefined =>
    isAlwaysBuilt(service)
      ? name
      : Object.entries(services).find(
          ([key, other]) =>
            isAlwaysBuilt(other) && namesOf(key, other).map(withoutLatest).includes(withoutLatest(service.image)),
        )?.[0];

  return mapValues(services, (service, name) => {
    // `tags` would overwrite the user's other tags, and `cache_to` writes to folders or registries.
    const { tags: _, cache_to: __, ...build } = service.build ?? {};
    const builder = builderOf(service, name);
    const image = `${`${imagePrefixOf(composeFile)}${builder}-image`.toLowerCase().replace(/[^a-z\d]+/g, '-')}:${stack}`;
    return {
      ...service,
      ...(service.build && { build }),
      ...(builder && { image, pull_policy: builder === name ? 'build' : 'never' }),
      ...(builder === name && { 'x-replaces': namesOf(name, service) }),
    };
  });
}

/** Compose would keep a named image once it exists, and the tests would then pass on old code. */
export function isAlwaysBuilt({ build, image, pull_policy = 'build' }: ComposeService): boolean {
  return Boolean(build) && (!image || pull_policy === 'build');
}

/** The start of the names of all images that are built for a Compose file. */
export function imagePrefixOf(composeFile: string): string {
  return `soundstage-${createHash('sha256').update(composeFile).digest('hex').slice(0, 8)}-`;
}

export function withoutLatest(image = ''): string {
  return image.replace(/:latest$/, '');
}
