import type { CookieJar } from 'tough-cookie';
import type { HttpResponse } from './response';

/** What servers set during one visit. Unlike a browser's, these cookies never go to another port. */
export class Cookies {
  private readonly jarsByPort = new Map<string, CookieJar>();

  async keep({ url, headers }: HttpResponse): Promise<void> {
    for (const cookie of headers.getSetCookie()) {
      const jar = this.jarsByPort.get(url.port) ?? new (await import('tough-cookie')).CookieJar();
      this.jarsByPort.set(url.port, jar);
      await jar.setCookie(cookie, url.href, { ignoreError: true });
    }
  }

  async headerFor(url: URL): Promise<string | undefined> {
    return this.jarsByPort.get(url.port)?.getCookieString(url.href);
  }
}
