const PAGE_START =
  /^(\uFEFF)?\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?<(!doctype\s+html|html|head|body|form|script|meta)\b/i;
const PASSWORD_FIELD = /type\s?=\s?["']?password/i;
const SAMPLE_BYTES = 2 ** 20;

/**
 * Passes the content on, and throws at its end if it was a login or error page. Some suppliers do send
 * their list as an HTML table, so a page with a table and no password field is left to the parser.
 */
export async function* refuseWebPage(content: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const sample: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of content) {
    if (bytes < SAMPLE_BYTES) sample.push(chunk);
    bytes += chunk.length;
    yield chunk;
  }
  const text = Buffer.concat(sample).toString();
  if (!PAGE_START.test(text)) return;
  if (PASSWORD_FIELD.test(text)) {
    throw new Error("The server sent an HTML login page instead of a file. Check the source's credentials.");
  }
  if (bytes <= SAMPLE_BYTES && !/<table/i.test(text)) {
    throw new Error('The server sent an HTML page, such as a login or error page, instead of a file.');
  }
}
