/** Keeps the last few values that were asked for, each until it has been unused for a while. */
export class RecentlyUsed<Value> {
  private readonly kept = new Map<string, { value: Value; expiry: NodeJS.Timeout }>();

  constructor(
    private readonly valuesMax: number,
    private readonly keptMs: number,
  ) {}

  get(key: string, make: () => Value): Value {
    const { value } = this.kept.get(key) ?? { value: make() };
    this.forget(key);
    this.kept.set(key, { value, expiry: setTimeout(() => this.forget(key), this.keptMs).unref() });
    for (const oldest of [...this.kept.keys()].slice(0, -this.valuesMax)) this.forget(oldest);
    return value;
  }

  async load(key: string, make: () => Promise<Value>): Promise<Value> {
    const { value } = this.kept.get(key) ?? { value: await make() };
    return this.get(key, () => value);
  }

  private forget(key: string): void {
    clearTimeout(this.kept.get(key)?.expiry);
    this.kept.delete(key);
  }
}
