import { fetchTransport, type HttpRequest, type HttpResponse, type Transport } from '@feedwright/client';

interface HeadStart {
  name: string;
  response: Promise<HttpResponse>;
}

declare global {
  interface Window {
    /** `opening.js` and `main.js` share nothing else. */
    headStart?: HeadStart;
  }
}

/** An answer that the page has not asked for by then would be out of date. */
const KEPT_MS = 5_000;

function nameOf({ method, url, headers }: HttpRequest): string {
  const { pathname, searchParams } = new URL(url, location.href);
  searchParams.sort();
  return JSON.stringify([method, pathname, String(searchParams), headers.authorization]);
}

/** Sends a request, and keeps its answer for the page. */
export const sendingAhead: Transport = (request) => {
  const response = fetchTransport(request);
  window.headStart = { name: nameOf(request), response };
  setTimeout(() => delete window.headStart, KEPT_MS);
  // Its body can be read only once, and its failure is the page's to show.
  return new Promise(() => void response.catch(() => undefined));
};

export const takingHeadStart: Transport = (request) => {
  const { headStart } = window;
  if (headStart?.name !== nameOf(request)) return fetchTransport(request);
  delete window.headStart;
  return headStart.response;
};
