/** What a subscriber holds that follows docs/events.md. It shares no code with the product. */
export class Replica {
  readonly items = new Map<string, { version: number; active: boolean; values: Record<string, unknown> }>();
  /** Events that it dropped as not newer. */
  repeats = 0;
  private minVersion = 0;

  constructor(events = []) {
    for (const event of events) this.take(event);
  }

  take({ type, data }) {
    if (type === 'feedwright.snapshot.finished.v1') {
      this.minVersion = Math.max(this.minVersion, data.minVersion);
      for (const [name, { version }] of this.items) if (version < this.minVersion) this.items.delete(name);
    }
    if (!data.key) return;
    const name = `${data.supplier} ${Object.values(data.key).join()}`;
    const held = this.items.get(name);
    if (data.version < this.minVersion || data.version <= (held?.version ?? 0)) return void this.repeats++;
    const active =
      data.active ?? (type.includes('.changed.') ? held?.active : !type.includes('.deactivated.'));
    this.items.set(name, { version: data.version, active: active ?? true, values: data.values });
  }
}
