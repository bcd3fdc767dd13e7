import { deferred } from '../../common/index.ts';
import type { ComposeService } from '../compose/service.ts';
import type { CreatedService } from '../runtime.ts';
import type { SupervisedService } from './supervised-service.ts';

export interface ServiceToStart {
  service: SupervisedService;
  created: CreatedService;
  dependsOn: ComposeService['depends_on'];
}

/**
 * Starts each service as soon as its `depends_on` allows, and waits until all are ready. Compose could do this on
 * Docker, but it learns of health only at the check's interval, which is 30 s unless set.
 */
export async function startInOrder(services: ServiceToStart[], signal: AbortSignal): Promise<void> {
  const steps = services.map((one) => ({ ...one, started: deferred(), ready: deferred() }));
  await Promise.all(
    steps.map(async ({ service, created, dependsOn, started, ready }) => {
      for (const other of steps) {
        const condition = dependsOn[other.service.name]?.condition;
        if (condition) await (condition === 'service_started' ? other.started : other.ready).promise;
      }
      if (signal.aborted) return;
      await service.start(created);
      started.resolve();
      await service.untilReady(signal);
      if (service.isReady) ready.resolve();
    }),
  );
}
