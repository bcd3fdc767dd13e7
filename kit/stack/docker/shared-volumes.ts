import type { Resource } from '../compose/model.ts';
import { sharedNames } from '../isolation/shared.ts';
import type { Engine } from './engine-client.ts';

/** Creates the shared volumes that are missing, as Compose would. They get no project label, so teardown keeps them. */
export async function createSharedVolumes(
  engine: Engine,
  names: string[],
  declared: Record<string, Resource>,
): Promise<void> {
  for (const [key, Name] of sharedNames(names, declared)) {
    const { external, driver: Driver, driver_opts: DriverOpts } = declared[key] ?? {};
    // The engine leaves a volume that already exists as it is.
    if (!external) await engine.createVolume({ Name, Driver, DriverOpts });
  }
}
