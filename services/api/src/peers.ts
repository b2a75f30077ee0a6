import type {
  Actor,
  BlobRef,
  FeedSpec,
  FetchResult,
  FileSettings,
  RehearsedPlan,
  SourceDefinition,
} from '@feedwright/contracts';
import type { ImportState } from '@feedwright/journal';
import type { FileSample } from '@feedwright/reading';
import type { UnrecordedImport } from '@feedwright/steps';

interface FetchRequest {
  actor: Actor;
  signal: AbortSignal;
  asOf?: Date;
  again?: boolean;
  queuedOnly?: boolean;
}

/** The work of other services that a command waits for. The composition root supplies it. */
export interface Peers {
  /** How a file would be read when no feed is known. Throws FileRefused. */
  sampleFile(options: {
    file: BlobRef;
    settings: FileSettings;
    rows: number;
    signal: AbortSignal;
  }): Promise<FileSample>;
  /** Says that a file is arriving for the feed whose last accepted set this is. It only saves time. */
  expectFile(previous: BlobRef): void;
  /** Takes a past import's file through the pipeline's steps under another definition, as far as its plan. */
  rehearse(
    past: UnrecordedImport,
    spec: FeedSpec,
    signal: AbortSignal,
    folder: string,
  ): Promise<{ state: ImportState; plan?: RehearsedPlan }>;
  fetchNow(feed: { tenant: string; name: string }, request: FetchRequest): Promise<FetchResult>;
  sourceMistakes(source: SourceDefinition): Promise<{ setting: string; message: string }[]>;
}
