/** Kafka's text format for checkpoints: a version, a count, then a line of fields for each entry. */
export function formatCheckpoint(lines: readonly string[]): string {
  return ['0', lines.length, ...lines, ''].join('\n');
}

/** The groups that the pattern finds in each line. Undefined if the file is missing or not whole. */
export function parseCheckpoint(file: Buffer | undefined, pattern: RegExp): string[][] | undefined {
  const [version, count, ...lines] = file?.toString().split(/\r?\n/) ?? [];
  const entries = lines.flatMap((line) => {
    const match = pattern.exec(line);
    return match ? [match.slice(1)] : [];
  });
  return version === '0' && count === String(entries.length) ? entries : undefined;
}
