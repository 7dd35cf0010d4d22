const OFF = /^(0|false|no|off)$/i;

/** As the module reads a name, so that `--No_Hud` is `no-hud` here too. */
function plainName(name: string): string {
  return name.replace(/^-+/, "").replaceAll("_", "-").toLowerCase();
}

/** `play`'s flags, as a query has them. A switch has an empty value, and the last value counts. */
export class Flags {
  private readonly query = new URLSearchParams();

  constructor(query = "") {
    for (const [name, value] of new URLSearchParams(query)) this.query.set(plainName(name), value);
  }

  isOn(name: string): boolean {
    return !OFF.test(this.get(name) ?? "off");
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
