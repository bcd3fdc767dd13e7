/* Each file with probes imports this one, in a test, its threads and the programs that it starts. */

import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';

const log = resolve('reached.txt');

/** It sees only a probe's first count. The later ones find a plain property, which is quick enough for a loop over pixels. */
const firstCounts = new Proxy(
  {},
  {
    set(_, id: string, value: number, counts: object) {
      appendFileSync(log, `${id} ${process.pid}\n${id} ${process.ppid}\n`);
      return Reflect.defineProperty(counts, id, { value, writable: true, enumerable: true, configurable: true });
    },
  },
);

// Stryker's probes count in this object.
Reflect.set(globalThis, '__stryker__', { mutantCoverage: { static: Object.create(firstCounts), perTest: {} } });
