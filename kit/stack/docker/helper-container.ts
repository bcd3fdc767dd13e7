import type { Container } from './container-health.ts';
import type { Engine } from './engine-client.ts';
import { PROJECT_LABEL } from './remove-project.ts';

export interface HelperOptions {
  engine: Engine;
  project: string;
  /** Any image that the engine has. */
  image: string;
}

/** The engine reads and writes files only through a container. This one has `binds`, and is never started. */
export async function withHelper(
  { engine, project, image }: HelperOptions,
  binds: string[],
  use: (helper: Container) => Promise<unknown>,
): Promise<void> {
  const helper = await engine.createContainer({
    Image: image,
    Entrypoint: ['never-started'],
    Labels: { [PROJECT_LABEL]: project },
    HostConfig: { NetworkMode: 'none', Binds: binds },
  });
  await use(helper).finally(() => helper.remove({ force: true, v: true }));
}
