import { ServerFeaturesService } from '@eventstore/db-client/generated/serverfeatures_grpc_pb';
import { SupportedMethod, SupportedMethods } from '@eventstore/db-client/generated/serverfeatures_pb';
import { WrongExpectedVersion } from '@eventstore/db-client/generated/shared_pb';
import { Status } from '@eventstore/db-client/generated/status_pb';
import { StreamsService } from '@eventstore/db-client/generated/streams_grpc_pb';
import { BatchAppendReq, BatchAppendResp, ReadResp } from '@eventstore/db-client/generated/streams_pb';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { Any } from 'google-protobuf/google/protobuf/any_pb';
import { Empty } from 'google-protobuf/google/protobuf/empty_pb';

const nameOf = (identifier) => Buffer.from(identifier.getStreamName()).toString();
const idOf = (message) => message.getId().getString();

/**
 * Speaks EventStoreDB's gRPC protocol, from the client's own definitions, as far as Feedwright and its
 * tests use it: appends with an expected revision, and reading one stream forwards.
 */
export async function startEventStoreDouble(port = 0) {
  const streams = new Map<string, BatchAppendReq.ProposedMessage[]>();

  function append(request: BatchAppendReq) {
    const options = request.getOptions()!;
    const name = nameOf(options.getStreamIdentifier());
    const stream = streams.get(name) ?? [];
    const proposed = request.getProposedMessagesList();
    const first = options.hasNoStream() ? 0 : Number(options.getStreamPosition()) + 1;
    const response = new BatchAppendResp()
      .setCorrelationId(request.getCorrelationId())
      .setStreamIdentifier(options.getStreamIdentifier());

    const isRepeat = proposed.every(
      (event, at) => stream[first + at] && idOf(stream[first + at]) === idOf(event),
    );
    if (!isRepeat && first !== stream.length)
      return response.setError(wrongExpectedVersion(options, stream.length));
    if (!isRepeat) streams.set(name, [...stream, ...proposed]);
    return response.setSuccess(
      new BatchAppendResp.Success().setCurrentRevision(String(first + proposed.length - 1)),
    );
  }

  const server = new Server();
  server.addService(ServerFeaturesService, {
    getSupportedMethods(_call, answer) {
      const batchAppend = new SupportedMethod()
        .setServiceName('event_store.client.streams.streams')
        .setMethodName('batchappend');
      answer(
        null,
        new SupportedMethods().setEventStoreServerVersion('24.10.0').setMethodsList([batchAppend]),
      );
    },
  });
  server.addService(StreamsService, {
    batchAppend(call) {
      call.on('data', (request) => call.write(append(request))).on('end', () => call.end());
    },
    read(call) {
      const identifier = call.request.getOptions().getStream().getStreamIdentifier();
      const stream = streams.get(nameOf(identifier));
      if (!stream) {
        call.write(
          new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier)),
        );
      }
      stream?.forEach((event, revision) => call.write(recorded(identifier, event, revision)));
      call.end();
    },
  });
  const boundPort = await new Promise((resolve, reject) =>
    server.bindAsync(`127.0.0.1:${port}`, ServerCredentials.createInsecure(), (error, bound) =>
      error ? reject(error) : resolve(bound),
    ),
  );
  return { url: `esdb://127.0.0.1:${boundPort}?tls=false`, stop: async () => server.forceShutdown() };
}

function wrongExpectedVersion(options: BatchAppendReq.Options, length: number) {
  const details = new WrongExpectedVersion();
  if (length === 0) details.setCurrentNoStream(new Empty());
  else details.setCurrentStreamRevision(String(length - 1));
  if (options.hasNoStream()) details.setExpectedNoStream(new Empty());
  else details.setExpectedStreamPosition(options.getStreamPosition());
  const packed = new Any();
  packed.pack(details.serializeBinary(), 'event_store.client.WrongExpectedVersion');
  return new Status().setDetails(packed);
}

function recorded(identifier, event: BatchAppendReq.ProposedMessage, revision: number) {
  const record = new ReadResp.ReadEvent.RecordedEvent()
    .setId(event.getId())
    .setStreamIdentifier(identifier)
    .setStreamRevision(String(revision))
    .setCustomMetadata(event.getCustomMetadata_asU8())
    .setData(event.getData_asU8());
  event.getMetadataMap().forEach((value, key) => record.getMetadataMap().set(key, value));
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(record));
}
