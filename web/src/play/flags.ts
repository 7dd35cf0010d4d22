/** `play`'s flags, as a query has them. A switch has an empty value. */
export class Flags {
  private readonly query: URLSearchParams;

  constructor(query = "") {
    this.query = new URLSearchParams(query);
  }

  get(name: string): string | undefined {
    return this.query.get(name) ?? undefined;
  }

  hasAny(...names: string[]): boolean {
    return names.some((name) => this.query.has(name));
  }

  with(values: Record<string, string>): Flags {
    const changed = new Flags(this.query.toString());
    for (const [name, value] of Object.entries(values)) changed.query.set(name, value);
    return changed;
  }

  without(...names: string[]): Flags {
    const changed = new Flags(this.query.toString());
    for (const name of names) changed.query.delete(name);
    return changed;
  }

  /** As the module takes them. */
  list(): string[] {
    return Array.from(this.query, ([name, value]) => (value === "" ? name : `${name}=${value}`));
  }

  toQuery(): string {
    return this.query.toString().replace(/=(?=&|$)/g, "");
  }
}
