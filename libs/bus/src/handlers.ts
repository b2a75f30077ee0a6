/** The handlers of one subscription that are under way. */
export class Handlers {
  private readonly running = new Set<Promise<unknown>>();
  private onFinish = (): void => undefined;

  constructor(private readonly handle: (value: string) => Promise<void>) {}

  get count(): number {
    return this.running.size;
  }

  /** A handler that fails has still had its message; finding the import again is the step runner's job. */
  start(value: string, finished?: () => void): void {
    const handled: Promise<unknown> = Promise.allSettled([Promise.resolve(value).then(this.handle)]).then(
      () => {
        this.running.delete(handled);
        finished?.();
        this.onFinish();
      },
    );
    this.running.add(handled);
  }

  /** For one caller at a time. */
  oneFinishedOrAfter(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, delayMs);
      this.onFinish = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async allFinished(): Promise<void> {
    await Promise.all(this.running);
  }
}
