import { pipelineSchemas, publishedSchemas } from './event-schemas';

const text = (description: string): object => ({ type: 'string', description });

const KAFKA_HEADERS = {
  type: 'object',
  properties: {
    'content-type': { const: 'application/cloudevents+json' },
    ce_specversion: { const: '1.0' },
    ce_id: text("The event's id"),
    ce_source: text("The event's source"),
    ce_type: text("The event's type"),
  },
};

const WEBHOOK_HEADERS = {
  type: 'object',
  properties: {
    'webhook-id': text('The same when this batch is retried'),
    'webhook-timestamp': text('Seconds since 1970'),
    'webhook-signature': text('As Standard Webhooks defines it'),
  },
};

const byName = (names: string[], describe: (name: string) => object): Record<string, object> =>
  Object.fromEntries(names.map((name) => [name, describe(name)]));
const schemaOf = (name: string): object => ({ $ref: `./schemas/${name}.json` });

/** Refers to the JSON Schemas as files in `schemas/` beside it. */
export function asyncApiDocument(): object {
  const published = Object.keys(publishedSchemas());
  const cloudEvents = byName(published, (name) => ({ $ref: `#/components/messages/${name}` }));
  const prefix = { description: 'FEEDWRIGHT_KAFKA_TOPIC_PREFIX', default: 'feedwright' };

  const channels = {
    catalogTopic: {
      description: "A catalog's events, keyed by item.",
      address: '{prefix}.catalog.{tenant}.{catalog}',
      parameters: { prefix, tenant: {}, catalog: {} },
      messages: cloudEvents,
    },
    subscriberTopic: {
      description: "The events that pass a subscriber's filters, keyed by item.",
      address: '{prefix}.subscriber.{tenant}.{subscriber}',
      parameters: { prefix, tenant: {}, subscriber: {} },
      messages: cloudEvents,
    },
    webhook: {
      description: "A POST to the subscriber's URL.",
      messages: {
        batch: {
          contentType: 'application/cloudevents-batch+json',
          headers: WEBHOOK_HEADERS,
          payload: {
            type: 'array',
            items: { oneOf: published.map(schemaOf) },
          },
        },
      },
    },
    pipeline: {
      description: "What Feedwright's services tell one another, keyed by import.",
      address: '{prefix}.pipeline',
      parameters: { prefix },
      messages: byName(Object.keys(pipelineSchemas()), (name) => ({ payload: schemaOf(name) })),
    },
  };

  return {
    asyncapi: '3.0.0',
    info: { title: 'Feedwright events', version: '1' },
    defaultContentType: 'application/json',
    channels,
    operations: byName(Object.keys(channels), (name) => ({
      action: 'send',
      channel: { $ref: `#/channels/${name}` },
    })),
    components: {
      messageTraits: { cloudEvent: { contentType: 'application/cloudevents+json', headers: KAFKA_HEADERS } },
      messages: byName(published, (name) => ({
        traits: [{ $ref: '#/components/messageTraits/cloudEvent' }],
        payload: schemaOf(name),
      })),
    },
  };
}
