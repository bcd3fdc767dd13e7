import fc from 'fast-check';
import { Unreachable } from '../api/client.ts';

/** What happens to each request of one exchange, in turn. After the list, they get through. */
export const fates = fc.array(fc.constantFrom('fine', 'request lost', 'reply lost', 'repeated', 'late', 'late copy'), {
  maxLength: 3,
});

/** A network that treats each request as `planned` says. Delayed requests go into `late`. */
export function network(planned, late) {
  return async (send) => {
    const fate = planned.shift();
    if (fate === 'late' || fate === 'late copy') late.push(send);
    if (fate === 'reply lost' || fate === 'repeated') await send();
    if (fate === 'request lost' || fate === 'reply lost' || fate === 'late') throw new Unreachable();
    return send();
  };
}

export async function deliver(late) {
  for (const send of late.splice(0).reverse()) await send();
}

export const only = (Expected) => (error) => {
  if (!(error instanceof Expected)) throw error;
};
