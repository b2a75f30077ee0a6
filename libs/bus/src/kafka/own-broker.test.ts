import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kafkaEnv, startKafka } from '@feedwright/testing/kafka';
import { testLog } from '@feedwright/testing/postgres';
import { findProgram, freePort } from '@feedwright/testing/programs';
import { until } from '@feedwright/testing/until';
import { KafkaUnavailable, openKafkaBus, readKafkaSettings } from '..';
import { loadKafkaJs } from './kafkajs';

const folder = mkdtempSync(join(tmpdir(), 'feedwright-tls-'));
const [certificateFile, keyFile] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
let broker: Awaited<ReturnType<typeof startKafka>>;
let port: number;

const { Kafka, logLevel, AclOperationTypes: MAY, AclResourceTypes: ON } = loadKafkaJs();
let superuser;
const admin = () =>
  (superuser ??= new Kafka({ brokers: [broker.brokers], logLevel: logLevel.NOTHING }).admin());

/** A new prefix, under which the account has these rights. By default they are those that the manual lists. */
async function prefixWith({
  topics = [MAY.CREATE, MAY.READ, MAY.WRITE, MAY.DESCRIBE_CONFIGS],
  groups = [MAY.READ],
} = {}) {
  const prefix = `test-${randomUUID()}`;
  const [PREFIXED, ALLOW] = [4, 3];
  const allow = (resourceType) => (operation) => ({
    resourceType,
    resourceName: `${prefix}.`,
    resourcePatternType: PREFIXED,
    principal: 'User:importer',
    host: '*',
    operation,
    permissionType: ALLOW,
  });
  await admin().createAcls({ acl: [...topics.map(allow(ON.TOPIC)), ...groups.map(allow(ON.GROUP))] });
  return { FEEDWRIGHT_KAFKA_TOPIC_PREFIX: prefix };
}

beforeAll(async () => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync(findProgram('openssl'), [...request.split(' '), '-out', certificateFile, '-keyout', keyFile], {
    stdio: 'ignore',
  });
  port = await freePort();
  const pem = { certificate: readFileSync(certificateFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
  broker = await startKafka({
    secure: { port, ...pem, username: 'importer', password: 'right' },
    compression: 'lz4',
  });
  await admin().connect();
});
afterAll(async () => {
  await admin().disconnect();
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

test('a topic that cannot be created says why', async () => {
  await expect(open(await prefixWith({ topics: [MAY.WRITE] }))).rejects.toThrow(
    /pipeline could not be created: .*authoriz.*rights/i,
  );
  await expect(open({ ...(await prefixWith()), FEEDWRIGHT_KAFKA_REPLICATION_FACTOR: '3' })).rejects.toThrow(
    /could not be created: Replication.factor is invalid.*FEEDWRIGHT_KAFKA_REPLICATION_FACTOR/,
  );
});

describe('a compressed topic', () => {
  async function compressed(codec: string, rights = {}) {
    const env = await prefixWith(rights);
    const topic = `${env.FEEDWRIGHT_KAFKA_TOPIC_PREFIX}.pipeline`;
    await admin().createTopics({
      topics: [{ topic, configEntries: [{ name: 'compression.type', value: codec }] }],
      waitForLeaders: false,
    });
    return env;
  }

  test.each(['lz4', 'snappy', 'zstd'])('is refused at the start: %s', async (codec) => {
    await expect(open(await compressed(codec))).rejects.toThrow(`is compressed with ${codec}`);
  });

  test('fails the readiness check, if the account may not see its settings', async () => {
    const bus = await open(await compressed('lz4', { topics: [MAY.READ, MAY.WRITE] }));
    await bus.subscribe('parser', async () => undefined);
    await bus.check();
    await bus.publish([{ key: 'import', value: 'unreadable' }]);
    const failure = () =>
      bus.check().then(
        () => '',
        ({ message }) => message,
      );
    await until(async () => /is compressed with lz4/.test(await failure()), 'the check to fail').finally(
      bus.close,
    );
  });
});

test('a group that may not be joined says why', async () => {
  const bus = await open(await prefixWith({ groups: [] }));
  await expect(bus.subscribe('parser', async () => undefined).finally(bus.close)).rejects.toThrow(
    /parser cannot be joined: .*authoriz.*rights/i,
  );
});

test('over TLS and SASL, with the documented rights, a bus outlives a broker that compresses by default, is killed and starts again', async () => {
  const env = await prefixWith();
  const bus = await open(env);
  const heard = new Set<string>();
  await bus.subscribe('parser', async (value) => void heard.add(value));
  const publish = (value: string) => bus.publish([{ key: 'import', value }]);
  await publish('before');

  await broker.kill();
  await expect(publish('during')).rejects.toThrow();
  await expect(open(env)).rejects.toThrow(KafkaUnavailable);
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
