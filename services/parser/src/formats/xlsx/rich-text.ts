import type { Limits } from '@feedwright/contracts';
import { checkUnfinished } from '../bounds';

/** Office writes a character that XML cannot hold as `_x000D_`. */
export function unescapeOffice(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Joins the runs of a shared or inline string, without the phonetic guides of East Asian text. */
export class RichText {
  private joined = '';
  private inText = false;
  private inGuide = false;

  constructor(private readonly limits: Limits) {}

  open(name: string): void {
    if (name === 't') this.inText = !this.inGuide;
    else if (name === 'rPh') this.inGuide = true;
  }

  text(text: string): void {
    if (this.inText) checkUnfinished((this.joined += text).length, this.limits);
  }

  close(name: string): void {
    if (name === 't') this.inText = false;
    else if (name === 'rPh') this.inGuide = false;
  }

  take(): string {
    const text = unescapeOffice(this.joined);
    this.joined = '';
    return text;
  }
}
