/* Each file with probes imports this one, in a test, its threads and the programs that it starts. */

import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';

const log = resolve('reached.txt');
const logged = new Set<string>();

const logFirstCount: ProxyHandler<object> = {
  set(_, id: string) {
    if (!logged.has(id)) appendFileSync(log, `${id} ${process.pid}\n${id} ${process.ppid}\n`);
    logged.add(id);
    return true;
  },
};

// Stryker's probes count in this object.
Reflect.set(globalThis, '__stryker__', { mutantCoverage: { static: new Proxy({}, logFirstCount), perTest: {} } });
