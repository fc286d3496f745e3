/** A tie goes to the name that came first. */
export function mostCommon(names: readonly string[]): string | undefined {
  const tallies = [...Map.groupBy(names, (name) => name).values()];
  return tallies.sort((a, b) => b.length - a.length)[0]?.[0];
}
