// Receives Feedwright's webhook, checks its signature, and adds a line to received.txt for each event.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const webhook = new Webhook(process.env.FEEDWRIGHT_SECRET_DEFAULT_SHOP);

createServer(async (request, response) => {
  try {
    for (const { type, data } of webhook.verify(await text(request), request.headers)) {
      // The end of a snapshot, for one, is about no item.
      const about = data.key
        ? `${Object.values(data.key)} ${JSON.stringify(data.values)}`
        : JSON.stringify(data);
      appendFileSync('received.txt', `${type} ${about}\n`);
    }
    response.writeHead(204).end();
  } catch (error) {
    // Feedwright sends the batch again until it is accepted.
    console.error(error.message);
    response.writeHead(400).end();
  }
}).listen(8091, '127.0.0.1');
