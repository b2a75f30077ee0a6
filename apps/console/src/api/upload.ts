import { createClient, type Client, type ImportView, type Transport } from '@feedwright/client';
import { useState } from 'react';
import { useSession } from '../session/session';
import { openImport } from '../shell/addresses';
import { useCommand } from './queries';

export interface Upload<Input> {
  send: (input: Input) => void;
  /** How much has gone, for as long as the upload lasts. */
  sentFraction: number | undefined;
  error: Error | null;
}

export function useUpload<Answer, Input>(
  run: (api: Client, input: Input) => Promise<Answer>,
  onSuccess: (answer: Answer) => void,
): Upload<Input> {
  const { token } = useSession();
  const [fraction, setFraction] = useState(0);
  const { mutate, isPending, error } = useCommand(
    (_, input: Input) => run(createClient({ url: '', token, transport: reporting(setFraction) }), input),
    onSuccess,
  );
  return { send: mutate, sentFraction: isPending ? fraction : undefined, error };
}

export const sendFile = (api: Client, feed: string, file: File): Promise<ImportView> =>
  api.call('POST /v1/feeds/{feed}/imports', { feed, fileName: file.name, file });

/** Starts an import, and opens it. */
export const useSendFile = (feed: string): Upload<File> =>
  useUpload((api, file: File) => sendFile(api, feed, file), openImport);

/** `fetch` cannot tell how far an upload has come. */
function reporting(onProgress: (fraction: number) => void): Transport {
  return ({ method, url, headers, body }) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open(method, url);
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
      request.onerror = () => reject(new Error('The upload was cut off.'));
      request.onload = () =>
        resolve({
          status: request.status,
          header: (name) => request.getResponseHeader(name) ?? undefined,
          body: (async function* () {
            yield new TextEncoder().encode(request.responseText);
          })(),
        });
      onProgress(0);
      request.send(body instanceof Blob ? body : null);
    });
}
