import type * as Http from 'node:http';
import type * as Net from 'node:net';

/** The delay or loss that a relay applies to traffic. The empty rule passes traffic on unchanged. */
export interface TrafficRule {
  delayMs?: number;
  drop?: 'all' | 'replies';
}

export interface RelayParameters {
  bind: string;
  /** A PUT sets the rule in its body, and any other request only answers. */
  controlPort: number;
  serviceHost: string;
  routes: { from: number; to: number }[];
}

/** The relay is passed to Node as text, so that it needs no file in a container and no image of its own. */
export function relayCommand(node: string, parameters: RelayParameters): [string, ...string[]] {
  return [node, '-e', `(${relay})(require('node:net'), require('node:http'), ${JSON.stringify(parameters)})`];
}

/** This function runs in another process, so it may use nothing from outside its own body. */
function relay(net: typeof Net, http: typeof Http, { bind, controlPort, serviceHost, routes }: RelayParameters): void {
  let rule: TrafficRule = {};
  /**
   * The actions to run at the next change of the rule: sending delayed replies, and closing streams that have lost
   * data.
   */
  const atChange = new Set<() => void>();

  function until(time: number): Promise<void> | undefined {
    if (time <= Date.now()) return undefined;
    return new Promise((resolve) => {
      const go = (): void => {
        clearTimeout(timer);
        atChange.delete(go);
        resolve();
      };
      const timer = setTimeout(go, time - Date.now() + 1);
      atChange.add(go);
    });
  }

  function carry(from: Net.Socket, to: Net.Socket, isReply: boolean): void {
    let queue: Promise<unknown> = Promise.resolve();
    const cut = (): void => {
      from.destroy();
      to.destroy();
    };
    const pass = (action: () => unknown): void => {
      if (rule.drop === 'all' || (rule.drop && isReply)) return void atChange.add(cut);
      const due = until(Date.now() + (isReply ? (rule.delayMs ?? 0) : 0));
      queue = queue.then(() => due).then(action);
    };
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    from.on('end', () => pass(() => to.end()));
    from.on('error', () => pass(() => to.destroy()));
  }

  const options = { allowHalfOpen: true, noDelay: true };
  for (const { from, to } of routes) {
    const accept = (client: Net.Socket): void => {
      const service = net.connect({ ...options, host: serviceHost, port: to });
      carry(client, service, false);
      carry(service, client, true);
    };
    net.createServer(options, accept).listen(from, bind);
  }

  const control: Http.RequestListener = async (request, response) => {
    if (request.method === 'PUT') {
      rule = JSON.parse(Buffer.concat(await request.toArray()).toString());
      const waiting = [...atChange];
      atChange.clear();
      for (const action of waiting) action();
    }
    response.end();
  };
  http.createServer(control).listen(controlPort, bind);
  // As a container's first process, the relay would otherwise ignore the signal.
  process.on('SIGTERM', () => process.exit());
}
