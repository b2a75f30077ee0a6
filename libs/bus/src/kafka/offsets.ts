interface Progress {
  /** In the order of arrival, so the first is the lowest. */
  unfinished: Set<number>;
  next: number;
  committed: number;
}

export interface Commit {
  partition: number;
  offset: number;
}

/** Messages finish in any order, and a partition's offset may move only up to the first that has not. */
export class Offsets {
  private readonly partitions = new Map<number, Progress>();

  /** Gives the function to call when the message is finished. */
  begin(partition: number, offset: number): () => void {
    const progress = this.partitions.get(partition) ?? { unfinished: new Set(), next: 0, committed: offset };
    this.partitions.set(partition, progress);
    progress.unfinished.add(offset);
    progress.next = offset + 1;
    return () => progress.unfinished.delete(offset);
  }

  async commit(store: (commits: Commit[]) => Promise<void>): Promise<void> {
    const moved = [...this.partitions]
      .map(([partition, progress]) => {
        const [offset = progress.next] = progress.unfinished;
        return { partition, offset, progress };
      })
      .filter(({ offset, progress }) => offset !== progress.committed);
    if (moved.length === 0) return;
    await store(moved.map(({ partition, offset }) => ({ partition, offset })));
    for (const { offset, progress } of moved) progress.committed = offset;
  }
}
