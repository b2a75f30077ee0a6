import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { dockerAnswers } from '../docker';
import { freePort } from '../ports';
import { javaFor, QUICK_JVM } from '../programs';
import { startServerProcess } from '../server-process';
import { serverProperties, type BrokerOptions } from './properties';

export interface Broker {
  /** For FEEDWRIGHT_KAFKA_BROKERS. */
  brokers: string;
  /** SIGKILL. The data stays. */
  kill(): Promise<void>;
  /** Kills it if it runs, and starts it on the same port with the same data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

type Controls = Omit<Broker, 'brokers'>;

const IMAGE = 'apache/kafka:4.1.0';
const READY = 'Kafka Server started';
const CONTAINER_START_MS_MAX = 120_000;
const SMALL_HEAP = '-Xmx512m';
const LOG_LEVELS = [
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
  '-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info',
];

/** One real Apache Kafka broker on loopback: in a container where Docker answers, otherwise from its jars. */
export async function startKafka(given: Partial<BrokerOptions> = {}): Promise<Broker> {
  const options = { ...given, port: given.port ?? (await freePort()) };
  const controls = await (dockerAnswers() ? inContainer(options) : fromJars(options));
  return { brokers: `127.0.0.1:${options.port}`, ...controls };
}

// An id that began with "-" would be read as an option.
const newClusterId = (): string => Buffer.concat([Buffer.of(0), randomBytes(15)]).toString('base64url');

async function fromJars(options: BrokerOptions): Promise<Controls> {
  const [java, ...jvm] = [...javaFor('kafka'), SMALL_HEAP, ...LOG_LEVELS];
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-kafka-'));
  const file = join(folder, 'server.properties');
  const place = { host: '127.0.0.1', controllerPort: await freePort(), dataFolder: join(folder, 'data') };
  await writeFile(file, serverProperties(options, place));
  await promisify(execFile)(java, [
    ...jvm,
    'kafka.tools.StorageTool',
    'format',
    '-t',
    newClusterId(),
    '-c',
    file,
  ]);

  const start = (): Promise<() => Promise<void>> =>
    startServerProcess([java, ...jvm, 'kafka.Kafka', file], join(folder, 'log'), (log) =>
      log.includes(READY),
    );
  let kill = await start();
  return {
    kill: () => kill(),
    async restart() {
      await kill();
      kill = await start();
    },
    async stop() {
      await kill();
      await rm(folder, { recursive: true });
    },
  };
}

async function inContainer(options: BrokerOptions): Promise<Controls> {
  const { GenericContainer, Wait } = await import('testcontainers');
  const file = '/tmp/server.properties';
  const place = { host: '0.0.0.0', controllerPort: 9093, dataFolder: '/tmp/data' };
  const ports = options.secure ? [options.port, options.secure.port] : [options.port];
  const container = await new GenericContainer(IMAGE)
    .withCopyContentToContainer([{ content: serverProperties(options, place), target: file }])
    .withExposedPorts(...ports.map((port) => ({ container: port, host: port })))
    .withEnvironment({ KAFKA_HEAP_OPTS: [SMALL_HEAP, ...QUICK_JVM].join(' ') })
    .withCommand([
      'sh',
      '-c',
      `/opt/kafka/bin/kafka-storage.sh format --ignore-formatted -t ${newClusterId()} -c ${file} &&
       exec /opt/kafka/bin/kafka-server-start.sh ${file}`,
    ])
    .withWaitStrategy(Wait.forLogMessage(READY))
    .withStartupTimeout(CONTAINER_START_MS_MAX)
    .start();
  const docker = async (...args: string[]): Promise<void> =>
    void (await promisify(execFile)('docker', [...args, container.getId()]));
  return {
    kill: () => docker('kill'),
    restart: () => container.restart({ timeout: 0 }),
    stop: () => docker('rm', '--force', '--volumes'),
  };
}
