/** Counts what a reader passes over, so that it gives one notice for each cause and not one for each row. */
export class Tally {
  private readonly causes = new Map<string, { count: number; line: number }>();

  constructor(
    private readonly file: string,
    private readonly unit: 'row' | 'cell',
  ) {}

  add(cause: string, line: number): void {
    const seen = this.causes.get(cause);
    if (seen) seen.count++;
    else this.causes.set(cause, { count: 1, line });
  }

  notices(): string[] {
    return [...this.causes].map(([cause, { count, line }]) =>
      count === 1
        ? `${this.file}: passed over 1 ${this.unit} (line ${line}): ${cause}.`
        : `${this.file}: passed over ${count} ${this.unit}s (the first on line ${line}): ${cause}.`,
    );
  }
}
