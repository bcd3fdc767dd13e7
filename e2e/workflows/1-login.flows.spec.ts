import { runFlow } from 'soundstage/flow';
import { flowsOf, test } from '../fixtures/flows.ts';

for (const flow of flowsOf('1-login')) {
  test(flow.name, { tag: ['@flow', ...flow.tags] }, ({ page, stack }) => runFlow(flow, { page, stack }));
}
