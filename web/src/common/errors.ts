/** What to tell the user of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  // An error from another frame is no instance of this one's `Error`.
  const { message, name } = Object(thrown) as Partial<Error>;
  return message || name || String(thrown);
}
