import { dockerAnswers } from '../../infra/docker';
import { startEventStoreDouble } from './event-store-double';

const IMAGE = 'eventstore/eventstore:24.10';
const PORT = 2113;

export const eventStoreKind = dockerAnswers() ? 'a real server' : 'the protocol double';

/** A real EventStoreDB where Docker answers, and otherwise the double. */
export async function startEventStore() {
  if (eventStoreKind === 'the protocol double') return startEventStoreDouble();
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer(IMAGE)
    .withEnvironment({ EVENTSTORE_INSECURE: 'true', EVENTSTORE_MEM_DB: 'true' })
    .withExposedPorts(PORT)
    .withWaitStrategy(Wait.forHttp('/health/live', PORT).forStatusCode(204))
    .start();
  return {
    url: `esdb://${container.getHost()}:${container.getMappedPort(PORT)}?tls=false`,
    stop: async () => void (await container.stop()),
  };
}
