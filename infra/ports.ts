import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Below the ports that the system gives to outgoing connections, so that a restarted server finds its own free. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 19_000);
    const probe = createServer().listen(port, '127.0.0.1');
    const free = await once(probe, 'listening').then(Boolean, () => false);
    if (free) return once(probe.close(), 'close').then(() => port);
  }
}

export async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}
