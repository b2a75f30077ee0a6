import { once } from 'node:events';
import { startKafka } from './broker';

const broker = await startKafka({ port: Number(process.argv[2] ?? 9092) });
console.log(`FEEDWRIGHT_KAFKA_BROKERS=${broker.brokers}\nCtrl-C stops the broker and deletes its data.`);
await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
await broker.stop();
