import { debugLog, deferred } from '../../common/index.ts';
import type { CreatedService } from '../runtime.ts';
import type { SupervisedService } from './supervised-service.ts';

/**
 * Starts each service as soon as its `depends_on` allows, and waits until all are ready. Compose could do this on
 * Docker, but it learns of health only at the check's interval, which is 30 s unless set.
 */
export async function startInOrder(
  services: SupervisedService[],
  created: Record<string, CreatedService>,
  signal: AbortSignal,
): Promise<void> {
  const steps = services.map((service) => ({ service, started: deferred(), ready: deferred() }));
  await Promise.all(
    steps.map(async ({ service, started, ready }) => {
      for (const other of steps) {
        const condition = service.settings.depends_on[other.service.name]?.condition;
        if (!condition) continue;
        debugLog('stack', `${service.name} waits for ${other.service.name} (${condition})`);
        await (condition === 'service_started' ? other.started : other.ready).promise;
      }
      if (signal.aborted) return;
      await service.start(created[service.name] as CreatedService);
      started.resolve();
      await service.untilReady(signal);
      if (service.isReady) ready.resolve();
    }),
  );
}
