import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { type AppUnderTest, baseUrlOf } from '../../flow/index.ts';

const MOST_NOTED = 20;

type AppAddresses = Pick<AppUnderTest, 'baseUrl' | 'stack'>;

/**
 * Keeps a browser on the allowed origins. It is the browser's proxy for all other addresses, and refuses them.
 * Playwright's `route` is not enough for that, since it lets redirects and WebSockets through.
 */
export class OriginAllowlist {
  /** The `host:port` addresses that the browser asked for and was refused. */
  readonly refused = new Set<string>();
  readonly #app: AppAddresses;
  readonly #others: URL[];
  readonly #tunnels = new Set<Socket>();
  readonly #server = createServer(({ url = '' }, response) => {
    if (URL.canParse(url)) this.#note(addressOf(new URL(url)));
    response.writeHead(403, { 'content-type': 'text/plain', connection: 'close' }).end('This origin is not allowed.');
  }).on('connect', (request, socket: Socket) => this.#tunnel(request, socket));

  /** The app's own origins are looked up at each use, because a stack that is replaced can get other ports. */
  constructor(others: string[], app: AppAddresses) {
    this.#app = app;
    this.#others = others.map((origin) => new URL(origin));
  }

  /** The origins of the stack's services, by what follows `url:` in a flow. All of them are allowed. */
  get services(): Map<string, string> {
    const { stack } = this.#app;
    return new Map(
      stack?.services.flatMap((service) =>
        stack
          .portsOf(service)
          .map((port, index) => [index === 0 ? service : `${service}:${port}`, stack.url(service, { port })] as const),
      ),
    );
  }

  get #origins(): URL[] {
    return [...[baseUrlOf(this.#app), ...this.services.values()].map((origin) => new URL(origin)), ...this.#others];
  }

  allows(url: string): boolean {
    const wanted = URL.canParse(url) ? new URL(url) : undefined;
    return this.#origins.some(({ protocol, host }) => protocol === wanted?.protocol && host === wanted.host);
  }

  /** Starts the proxy if needed, and returns the proxy settings for a browser context. */
  async proxy(): Promise<{ server: string; bypass: string }> {
    if (!this.#server.listening) await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.#server.address() as AddressInfo;
    return { server: `http://127.0.0.1:${port}`, bypass: this.#origins.map(addressOf).join(',') };
  }

  close(): void {
    this.#server.close().closeAllConnections();
    for (const socket of this.#tunnels) socket.destroy();
  }

  /** Forwards a CONNECT to an allowed origin. Playwright's API client needs that: it cannot bypass a proxy by port. */
  #tunnel({ url = '' }: IncomingMessage, socket: Socket): void {
    const origin = this.#origins.find((one) => addressOf(one) === url);
    this.#tunnels.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => this.#tunnels.delete(socket));
    if (!origin) {
      this.#note(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      return;
    }
    const upstream = connect(portOf(origin), origin.hostname.replace(/^\[|\]$/g, ''), () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(upstream).pipe(socket);
    });
    upstream.on('error', () => socket.destroy());
    socket.on('close', () => upstream.destroy());
  }

  #note(address: string): void {
    if (this.refused.size < MOST_NOTED) this.refused.add(address);
  }
}

const portOf = ({ port, protocol }: URL): number => Number(port || (protocol === 'https:' ? 443 : 80));
const addressOf = (url: URL): string => `${url.hostname}:${portOf(url)}`;
