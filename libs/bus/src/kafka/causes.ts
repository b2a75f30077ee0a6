import { messageOf } from '@feedwright/runtime';

const RIGHTS = 'Give the account the rights that docs/settings.md lists.';

/** kafkajs reads only gzip, and a broker that is set to another codec compresses whatever it is sent. */
export const unreadableTopic = (topic: string, codec: string): Error =>
  new Error(
    `The topic ${topic} is compressed with ${codec.toLowerCase()}, which Feedwright does not read. ` +
      'Delete the topic, which loses no import. Feedwright makes it again, or make it with compression.type=producer.',
  );

/** kafkajs says only "Topic creation errors", and keeps the broker's reasons in a list. */
export function topicNotCreated(topic: string, error: unknown): Error {
  const reasons =
    error instanceof Error && 'errors' in error && Array.isArray(error.errors) ? error.errors : [error];
  const reason = reasons.map(messageOf).join('; ');
  const advice = /authoriz/i.test(reason)
    ? ` ${RIGHTS}`
    : /replication/i.test(reason)
      ? ' Lower FEEDWRIGHT_KAFKA_REPLICATION_FACTOR.'
      : '';
  return new Error(`The topic ${topic} could not be created: ${reason}.${advice}`, { cause: error });
}

/** Why a consumer stopped. `refusal` is the broker's last one, which kafkajs logs and then drops. */
export function consumerFailure(
  { topic, groupId }: { topic: string; groupId: string },
  error: unknown,
  refusal: string | undefined,
): unknown {
  const message = messageOf(error);
  const codec = /(\w+) compression not implemented/.exec(message)?.[1];
  if (codec) return unreadableTopic(topic, codec);
  if (!/find group coordinator/.test(message) || !refusal) return error;
  const advice = /authoriz/i.test(refusal)
    ? RIGHTS
    : 'If this lasts, the cluster may have fewer brokers than its offsets.topic.replication.factor.';
  return new Error(`The consumer group ${groupId} cannot be joined: ${refusal}. ${advice}`, { cause: error });
}
