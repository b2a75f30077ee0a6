import {
  groupsOf,
  isPublished,
  moveOf,
  type Change,
  type ItemModel,
  type NewItems,
  type PlannedBatch,
} from '@feedwright/catalog';
import {
  MOVE_BIN_EDGES,
  previewGroup,
  type Counts,
  type PlanDetails,
  type PreviewGroup,
  type Problem,
  type ProblemGroup,
  type RecordCounts,
} from '@feedwright/contracts';

/** Counts a plan's changes as they pass, and cuts them into batches. */
export class PlanTally {
  // fromEntries forgets that every group is there.
  readonly groups = Object.fromEntries(previewGroup.options.map((group) => [group, 0])) as Record<
    PreviewGroup,
    number
  >;
  readonly batches: PlannedBatch[] = [];
  /** While set, the batch goes on past its size. */
  keepsBatchOpen = false;
  private readonly fields: Record<string, number> = {};
  private readonly moves: Record<string, number[]> = {};
  private readonly problemGroups = new Map<string, ProblemGroup>();
  private readonly numeric: Set<string>;
  private size = 0;
  private changed = 0;
  private exits = 0;
  /** Items that follow a rename are none of a file's records. */
  private readonly unlisted = { changed: 0, renamed: 0 };
  private renamedOffSale = 0;
  private deactivated = 0;
  private deleted = 0;
  private rejectedRows = 0;
  private deactivatingRows = 0;
  private setAside = 0;
  private dismissed = 0;
  private replacedEdits = 0;
  private batch = this.nextBatch();

  constructor(
    { definition, fieldNames }: ItemModel,
    private readonly batchRows = Infinity,
  ) {
    this.numeric = new Set(
      fieldNames.filter((name) => ['integer', 'decimal'].includes(definition.fields[name]?.type ?? '')),
    );
  }

  add(change: Change): void {
    this.place(change.row, isPublished(change));
    if (change.renamedTo) return void (this.exits += 1);
    for (const group of groupsOf(change)) this.groups[group] += 1;
    if (change.problem) this.countProblem(change.problem);
    const outcome = change.renamed ? 'renamed' : change.kind;
    if (outcome === 'changed') this.changed += 1;
    if (change.row === null && (outcome === 'changed' || outcome === 'renamed')) this.unlisted[outcome] += 1;
    if (change.renamed && change.kind === 'deactivated') this.renamedOffSale += 1;
    if (change.deleted) this.deleted += 1;
    else if (change.kind === 'deactivated') this.deactivated += 1;
    if (change.kind === 'rejected' && change.row !== null) this.rejectedRows += 1;
    if (outcome === 'deactivated' && change.row !== null) this.deactivatingRows += 1;
    if (change.aside && change.kind === 'unchanged' && change.row !== null) this.setAside += 1;
    if (change.aside?.dismissed) this.dismissed += 1;
    if (change.kind === 'added') return;
    for (const { field, effect, old, new: wanted, replacesEdit, follows } of change.fields) {
      if (effect !== 'written' || follows) continue;
      this.fields[field] = (this.fields[field] ?? 0) + 1;
      if (replacesEdit) this.replacedEdits += 1;
      if (old !== null && wanted !== null && this.numeric.has(field))
        this.countMove(field, 100 * moveOf(old, wanted));
    }
  }

  addNewItems({ rowNumbers }: NewItems): void {
    for (const row of rowNumbers) this.place(row, true);
    this.groups.added += rowNumbers.length;
  }

  /** Without a file, each item that the source names is a record. */
  counts(file?: RecordCounts): Counts {
    const { added, reactivated, shadowed, keptEmpty, missing } = this.groups;
    const { deactivated, setAside } = this;
    const changed = this.changed - (file ? this.unlisted.changed : 0);
    const renamed = this.groups.renamed - (file ? this.unlisted.renamed : 0);
    const named = this.size - this.exits - missing + this.renamedOffSale;
    const read = file ?? {
      records: named,
      accepted: named,
      rejected: 0,
      ignored: 0,
    };
    // A missing item whose deactivation is refused is none of the file's records.
    const refused = file ? this.rejectedRows : this.groups.rejected;
    const [accepted, rejected] = [read.accepted - refused, read.rejected + refused];
    const unchanged = accepted - added - changed - reactivated - renamed - setAside - this.deactivatingRows;
    return {
      ...read,
      accepted,
      rejected,
      added,
      changed,
      unchanged,
      reactivated,
      renamed,
      setAside,
      ...(this.groups.setAside > setAside && { alsoSetAside: this.groups.setAside - setAside }),
      shadowed,
      keptEmpty,
      missing,
      deactivated,
      ...(this.deleted > 0 && { deleted: this.deleted }),
    };
  }

  details(): Pick<
    PlanDetails,
    'groups' | 'fields' | 'moves' | 'replacedEdits' | 'dismissed' | 'problemGroups'
  > {
    const { groups, fields, moves, replacedEdits } = this;
    const dismissed = this.dismissed || undefined;
    return {
      groups,
      fields,
      moves,
      replacedEdits,
      dismissed,
      problemGroups: [...this.problemGroups.values()],
    };
  }

  private countProblem(problem: Problem): void {
    const cause = `${problem.code} ${problem.field}`;
    const { count = 0, first = problem } = this.problemGroups.get(cause) ?? {};
    this.problemGroups.set(cause, { count: count + 1, first });
  }

  private countMove(field: string, percent: number): void {
    const bins = (this.moves[field] ??= new Array<number>(MOVE_BIN_EDGES.length + 1).fill(0));
    let bin = 0;
    while (percent > (MOVE_BIN_EDGES[bin] ?? Infinity)) bin += 1;
    bins[bin] = (bins[bin] ?? 0) + 1;
  }

  private place(row: number | null, published: boolean): void {
    const awaitsArrival = this.exits > this.groups.renamed;
    if (this.size - this.batch.firstSeq >= this.batchRows && !this.keepsBatchOpen && !awaitsArrival)
      this.batch = this.nextBatch();
    const { batch } = this;
    batch.endSeq = ++this.size;
    if (published) batch.events += 1;
    batch.firstRow ??= row;
    batch.lastRow = row ?? batch.lastRow;
  }

  private nextBatch(): PlannedBatch {
    const batch = { firstSeq: this.size, endSeq: this.size, firstRow: null, lastRow: null, events: 0 };
    this.batches.push(batch);
    return batch;
  }
}
