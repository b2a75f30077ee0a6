/** A file to upload, in any form that the transport takes. `fetch` takes a Blob or bytes everywhere. */
export type FileContent = Blob | Uint8Array | AsyncIterable<Uint8Array>;

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | FileContent;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  header(name: string): string | undefined;
  /** Leaving the loop early closes the connection. */
  body: AsyncIterable<Uint8Array>;
}

export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

export const fetchTransport: Transport = async ({ url, ...request }) => {
  // Browsers and Node each type the body their own way, and only Node knows `duplex`.
  const response = await fetch(url, { ...request, duplex: 'half' } as RequestInit);
  return {
    status: response.status,
    header: (name) => response.headers.get(name) ?? undefined,
    body: chunksOf(response.body),
  };
};

// Safari's streams are not iterable.
async function* chunksOf(stream: Response['body']): AsyncIterable<Uint8Array> {
  if (!stream) return;
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
