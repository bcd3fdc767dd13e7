import { PROTOCOL_VERSION } from '@ainventory/contract';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { ApiError } from '../api/client.ts';
import { LocalDb } from '../store/local-db.ts';
import { Outbox } from '../store/outbox.ts';
import { search } from '../store/queries.ts';
import { View } from '../store/view.ts';
import { exchange } from '../sync/exchange.ts';

/** The real outbox and catalogue on fake-indexeddb, talking to a `testServer`. `carry` is the network. */
export class TestDevice {
  readonly storage = new IDBFactory();
  /** All that reached the server. */
  readonly batches = [];
  carry = (send, _kind) => send();

  constructor(server, userId, clock?) {
    Object.assign(this, { server, userId, clock });
    this.restart();
  }

  /** This acts like closing the browser: only what is stored is left. */
  restart() {
    this.db?.close();
    this.db = new LocalDb({ indexedDB: this.storage, IDBKeyRange });
    this.outbox = new Outbox(this.db, this.userId, this.clock);
  }

  query(read) {
    return this.db.read(async () => read(await View.open(this.db, this.userId)));
  }

  items() {
    return this.query((view) => search(view, '', 'all', 10_000));
  }

  async states() {
    return (await this.outbox.read()).entries.map((entry) => entry.state);
  }

  sync() {
    const call = (kind, method, url, payload?) =>
      this.carry(async () => {
        if (kind === 'push') this.batches.push(payload);
        const { status, body } = await this.server.call(method, url, payload, { as: this.userId });
        if (status !== 200) throw new ApiError(status, body.error);
        return body;
      }, kind);
    return exchange(this.db, this.outbox, {
      push: (batch) => call('push', 'POST', '/api/sync?records=true', { version: PROTOCOL_VERSION, ...batch }),
      recheck: (batch) => call('recheck', 'POST', '/api/recheck', { version: PROTOCOL_VERSION, ...batch }),
      pull: (position) => call('pull', 'GET', `/api/changes?epoch=${position?.epoch}&cursor=${position?.cursor ?? 0}`),
    });
  }
}
