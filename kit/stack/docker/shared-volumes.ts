import type { Resource } from '../compose/model.ts';
import { sharedNames } from '../isolation/shared.ts';
import type { Engine } from './engine-client.ts';

/** Makes those that are missing, as Compose would. They carry no project's label, so no teardown removes them. */
export async function createSharedVolumes(
  engine: Engine,
  names: string[],
  declared: Record<string, Resource>,
): Promise<void> {
  for (const [key, Name] of sharedNames(names, declared)) {
    const { external, driver: Driver, driver_opts: DriverOpts } = declared[key] ?? {};
    // For a name that exists, the engine changes nothing.
    if (!external) await engine.createVolume({ Name, Driver, DriverOpts });
  }
}
