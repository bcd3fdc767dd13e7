import { connect } from 'node:net';

const LOCAL = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
const WAIT_MS = 1000;

/** Whether something accepts connections at a URL of this machine. No request is sent, and no other host is tried. */
export async function answersLocally(url: string): Promise<boolean> {
  const { hostname = '', port, protocol } = URL.canParse(url) ? new URL(url) : {};
  if (!LOCAL.test(hostname)) return false;
  const socket = connect({
    host: hostname.replace(/[[\]]/g, ''),
    port: Number(port) || (protocol === 'https:' ? 443 : 80),
    timeout: WAIT_MS,
  });
  const answers = await new Promise<boolean>((resolve) => {
    socket.once('connect', () => resolve(true));
    for (const event of ['error', 'timeout']) socket.on(event, () => resolve(false));
  });
  socket.destroy();
  return answers;
}
