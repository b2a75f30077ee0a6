import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kafkaEnv, startKafka } from '@feedwright/testing/kafka';
import { testLog } from '@feedwright/testing/postgres';
import { findProgram, freePort } from '@feedwright/testing/programs';
import { until } from '@feedwright/testing/until';
import { KafkaUnavailable, openKafkaBus, readKafkaSettings } from '..';

const folder = mkdtempSync(join(tmpdir(), 'feedwright-tls-'));
const [certificateFile, keyFile] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
let broker: Awaited<ReturnType<typeof startKafka>>;
let port: number;

beforeAll(async () => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync(findProgram('openssl'), [...request.split(' '), '-out', certificateFile, '-keyout', keyFile], {
    stdio: 'ignore',
  });
  port = await freePort();
  const pem = { certificate: readFileSync(certificateFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
  broker = await startKafka({ secure: { port, ...pem, username: 'importer', password: 'right' } });
});
afterAll(async () => {
  await broker.stop();
  rmSync(folder, { recursive: true });
});

const open = (changes = {}) =>
  openKafkaBus(
    readKafkaSettings({
      ...kafkaEnv(`127.0.0.1:${port}`),
      FEEDWRIGHT_KAFKA_TLS_CA_FILE: certificateFile,
      FEEDWRIGHT_KAFKA_TLS_CERT_FILE: certificateFile,
      FEEDWRIGHT_KAFKA_TLS_KEY_FILE: keyFile,
      FEEDWRIGHT_KAFKA_SASL_MECHANISM: 'plain',
      FEEDWRIGHT_KAFKA_SASL_USERNAME: 'importer',
      FEEDWRIGHT_KAFKA_SASL_PASSWORD: 'right',
      ...changes,
    })!,
    testLog,
  );

test.each([
  ['a wrong password', { FEEDWRIGHT_KAFKA_SASL_PASSWORD: 'wrong' }, /authentication failed/i],
  ['a broker that no known authority vouches for', { FEEDWRIGHT_KAFKA_TLS_CA_FILE: '' }, /self.signed/],
  [
    'no client certificate',
    { FEEDWRIGHT_KAFKA_TLS_CERT_FILE: '', FEEDWRIGHT_KAFKA_TLS_KEY_FILE: '' },
    /Cannot use Kafka at 127.0.0.1/,
  ],
])('%s is refused', async (_name, changes, message) => {
  await expect(open(changes)).rejects.toThrow(message);
});

test('over TLS and SASL, a bus outlives a broker that is killed and started again', async () => {
  const bus = await open();
  const heard = new Set<string>();
  await bus.subscribe('parser', async (value) => void heard.add(value));
  const publish = (value: string) => bus.publish([{ key: 'import', value }]);
  await publish('before');

  await broker.kill();
  await expect(publish('during')).rejects.toThrow();
  await expect(open()).rejects.toThrow(KafkaUnavailable);
  await broker.restart();

  await until(
    () =>
      publish('after').then(
        () => true,
        () => false,
      ),
    'a send to succeed',
  );
  await until(() => heard.has('after'), 'the message');
  expect(heard).toEqual(new Set(['before', 'after']));
  await bus.close();
});
