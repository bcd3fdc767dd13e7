import { Socket } from 'node:net';
import { endWithSignals } from '../supervisor/end-with-signals.ts';
import { connectRpc } from '../supervisor/rpc.ts';
import { Lender } from './lender.ts';
import type { LaunchCalls } from './protocol.ts';

/* The lender's process. Its launcher closes the pipe once it has borrowed the stack, or by ending. */

const pipe = new Socket({ fd: 3, readable: true, writable: true });
const lender = new Lender(end);
connectRpc(pipe, { open: (description) => lender.open(description) } satisfies LaunchCalls, 'The launcher has ended.');

function end(): void {
  void lender.close().finally(() => process.exit());
}

pipe.once('close', () => lender.endIfUnwanted());
endWithSignals(end);
