import type { Actor } from '@feedwright/contracts';
import type { Author, Egress } from '@feedwright/egress';
import type { Intake, StoredFile } from '@feedwright/intake';

export interface QueuedFile extends StoredFile {
  name: string;
  fileName: string;
  asOf: Date;
  actor: Actor;
}

/** What pulling needs. A fetched file is stored and received as if the feed's supplier had uploaded it. */
export interface Pulling extends Intake {
  egress(author: Author): Egress;
}
