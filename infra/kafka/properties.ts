/** A second listener that demands TLS, a client certificate and SASL/PLAIN. Its account starts with no rights. */
export interface SecureListener {
  port: number;
  /** PEM. It is also the authority for clients' certificates. */
  certificate: string;
  key: string;
  username: string;
  password: string;
}

export interface BrokerOptions {
  port: number;
  /** Where clients are told to connect, when a proxy stands in front. */
  advertisedPort?: number;
  secure?: SecureListener;
  /** The codec of topics that name none. */
  compression?: string;
}

interface Place {
  host: string;
  controllerPort: number;
  dataFolder: string;
}

export function serverProperties(
  { port, advertisedPort, secure, compression = 'producer' }: BrokerOptions,
  place: Place,
): string {
  const listeners = (host: string, plainPort = port): string =>
    `PLAINTEXT://${host}:${plainPort}${secure ? `,SASL_SSL://${host}:${secure.port}` : ''}`;
  const controller = `127.0.0.1:${place.controllerPort}`;
  const properties = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'log.dirs': place.dataFolder,
    listeners: `${listeners(place.host)},CONTROLLER://${controller}`,
    'advertised.listeners': listeners('127.0.0.1', advertisedPort),
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL',
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': `1@${controller}`,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'group.initial.rebalance.delay.ms': 0,
    'compression.type': compression,
    // As in most production clusters.
    'auto.create.topics.enable': false,
    // The broker serves only after a few heartbeats, and after a kill only once its old session has run out.
    'broker.heartbeat.interval.ms': 250,
    'broker.session.timeout.ms': 4000,
    'log.cleaner.dedupe.buffer.size': 4 * 2 ** 20,
    ...(secure && secureProperties(secure)),
  };
  return Object.entries(properties)
    .map(([name, value]) => `${name}=${String(value).replaceAll('\n', '\\n')}\n`)
    .join('');
}

const secureProperties = ({ certificate, key, username, password }: SecureListener): object => ({
  // Whoever comes in plain text may do anything, such as grant the account its rights.
  'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
  'super.users': 'User:ANONYMOUS',
  'ssl.keystore.type': 'PEM',
  'ssl.keystore.certificate.chain': certificate,
  'ssl.keystore.key': key,
  'ssl.truststore.type': 'PEM',
  'ssl.truststore.certificates': certificate,
  'listener.name.sasl_ssl.ssl.client.auth': 'required',
  'sasl.enabled.mechanisms': 'PLAIN',
  'listener.name.sasl_ssl.plain.sasl.jaas.config': `org.apache.kafka.common.security.plain.PlainLoginModule required user_${username}="${password}";`,
});
