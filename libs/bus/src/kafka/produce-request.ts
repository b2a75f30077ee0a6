import { UTF8_BYTES_PER_UNIT_MAX } from '@feedwright/contracts';

export interface KafkaMessage {
  key: string;
  value: string | Buffer;
  headers?: Record<string, string>;
}

export interface ProduceRequest {
  acks: number;
  timeout: number;
  topicData: { topic: string; partitions: { partition: number; messages: KafkaMessage[] }[] }[];
}

const NONE = -1;
const BATCH_FORMAT = 2;
const VARINT_BYTES_MAX = 5;
/** Room for every fixed field of a request, a topic with its name, or a batch. */
const HEAD_BYTES_MAX = 300;
const ASCII_END = 0x80;
const SHORT_TEXT_LENGTH = 48;

/** At least the size of a message on the wire. */
export function bytesOf({ key, value, headers }: KafkaMessage): number {
  let bytes = 6 * VARINT_BYTES_MAX + Buffer.byteLength(key) + Buffer.byteLength(value);
  for (const name in headers)
    bytes +=
      2 * VARINT_BYTES_MAX + UTF8_BYTES_PER_UNIT_MAX * name.length + Buffer.byteLength(headers[name] ?? '');
  return bytes;
}

/**
 * The body of a Produce request, versions 3 to 7, without compression or transactions:
 * https://kafka.apache.org/protocol#The_Messages_Produce and /documentation/#recordbatch.
 */
export function encodeProduce(
  { acks, timeout, topicData }: ProduceRequest,
  crc32c: (bytes: Buffer) => number,
): Buffer {
  let room = HEAD_BYTES_MAX * (1 + topicData.length);
  for (const { messages } of topicData.flatMap(({ partitions }) => partitions))
    room += messages.reduce((sum, message) => sum + bytesOf(message), HEAD_BYTES_MAX);

  const out = new Writer(Buffer.allocUnsafe(room));
  out.int16(NONE).int16(acks).int32(timeout).int32(topicData.length);
  for (const { topic, partitions } of topicData) {
    out.int16(topic.length).raw(topic).int32(partitions.length);
    for (const { partition, messages } of partitions) writeBatch(out.int32(partition), messages, crc32c);
  }
  return out.from(0);
}

function writeBatch(out: Writer, messages: KafkaMessage[], crc32c: (bytes: Buffer) => number): void {
  const sizeAt = out.reserveInt32();
  const batchSizeAt = out.int64(0).reserveInt32(); // after the base offset
  const crcAt = out.int32(NONE).int8(BATCH_FORMAT).reserveInt32(); // after the leader's epoch
  const now = Date.now();
  out.int16(0).int32(messages.length - 1); // attributes, last offset
  out.int64(now).int64(now);
  out.int64(NONE).int16(NONE).int32(NONE); // producer, its epoch, sequence
  out.int32(messages.length);
  messages.forEach((message, index) => writeRecord(out, message, index));

  out.buffer.writeUInt32BE(crc32c(out.from(crcAt + 4)), crcAt);
  for (const at of [sizeAt, batchSizeAt]) out.buffer.writeInt32BE(out.from(at + 4).length, at);
}

/** A record starts with its own size, which is known last, so the body is written further on and moved back. */
function writeRecord(out: Writer, { key, value, headers = {} }: KafkaMessage, index: number): void {
  const sizeAt = out.at;
  const bodyAt = (out.at += VARINT_BYTES_MAX);
  const names = Object.keys(headers);
  out.int8(0).varint(0); // attributes, time since the batch's
  out.varint(index).text(key).text(value).varint(names.length);
  for (const name of names) out.header(name, headers[name] ?? '');
  const size = out.at - bodyAt;
  out.at = sizeAt;
  out.varint(size).buffer.copyWithin(out.at, bodyAt, bodyAt + size);
  out.at += size;
}

class Writer {
  at = 0;
  private readonly lastHeaders = new Map<string, { value: string; bytes?: Uint8Array }>();

  constructor(readonly buffer: Buffer) {}

  from(start: number): Buffer {
    return this.buffer.subarray(start, this.at);
  }

  int8(value: number): this {
    this.buffer[this.at++] = value;
    return this;
  }

  int16(value: number): this {
    this.at = this.buffer.writeInt16BE(value, this.at);
    return this;
  }

  int32(value: number): this {
    this.at = this.buffer.writeInt32BE(value, this.at);
    return this;
  }

  int64(value: number): this {
    this.at = this.buffer.writeBigInt64BE(BigInt(value), this.at);
    return this;
  }

  reserveInt32(): number {
    return this.int32(0).at - 4;
  }

  /** Zigzag, for values from zero up. */
  varint(value: number): this {
    let rest = value * 2;
    for (; rest >= 0x80; rest >>>= 7) this.int8((rest & 0x7f) | 0x80);
    return this.int8(rest);
  }

  raw(text: string): this {
    this.at += this.buffer.write(text, this.at);
    return this;
  }

  copy(bytes: Uint8Array): this {
    this.buffer.set(bytes, this.at);
    this.at += bytes.length;
    return this;
  }

  /** Most headers are the same from one record to the next. Once one has repeated, its bytes are copied. */
  header(name: string, value: string): this {
    const last = this.lastHeaders.get(name);
    if (last?.bytes && last.value === value) return this.copy(last.bytes);
    const start = this.at;
    this.text(name).text(value);
    if (last?.value === value) last.bytes = Buffer.from(this.from(start));
    else this.lastHeaders.set(name, { value });
    return this;
  }

  text(text: string | Buffer): this {
    if (typeof text !== 'string') return this.varint(text.length).copy(text);
    const start = this.at;
    if (text.length <= SHORT_TEXT_LENGTH) {
      // For short ASCII, a loop costs less than two calls into Node.
      let seen = 0;
      const { buffer, at } = this.varint(text.length);
      for (let index = 0; index < text.length; index++) seen |= buffer[at + index] = text.charCodeAt(index);
      this.at += text.length;
      if (seen < ASCII_END) return this;
    }
    this.at = start;
    return this.varint(Buffer.byteLength(text)).raw(text);
  }
}
