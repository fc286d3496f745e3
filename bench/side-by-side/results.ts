import { median } from '../usage.ts';

/** `target` is how many times better than Kafka the row should be. Only of MB/s is more better. */
export type Note = (
  row: string,
  value: number,
  unit: string,
  target: number,
  load?: { ms: number; cpuMs: number },
) => void;

interface Row {
  unit: string;
  target: number;
  samples: Map<string, { value: number; cores: number | undefined }[]>;
}

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;

export class Results {
  readonly #rows = new Map<string, Row>();

  noteFor(contender: string): Note {
    return (title, value, unit, target, load) => {
      const row = this.#rows.get(title) ?? { unit, target, samples: new Map() };
      const sample = { value, cores: load && load.cpuMs / load.ms };
      row.samples.set(contender, [...(row.samples.get(contender) ?? []), sample]);
      this.#rows.set(title, row);
      console.error(`${contender}: ${title}: ${digits.format(value)} ${unit}`);
    };
  }

  /** In Markdown, with the rows that both have. With a `ceiling`, it gives the targets and that one's ratio too. */
  table(theirs: string, ours: string, ceiling?: string) {
    const rows = [...this.#rows].filter(([, { samples }]) => samples.has(theirs) && samples.has(ours));
    const kinds = Map.groupBy(rows, ([title]) => title.split(/[ ,]/)[0]);
    const lines = [...kinds.values()].flat().map(([title, row]) => {
      const [them, us] = [theirs, ours].map((name) => describe(row, name));
      const ratioOf = ({ middle }) => (row.unit === 'MB/s' ? middle / them.middle : them.middle / middle);
      const cells = [title, them.text, us.text, times(ratioOf(us))];
      if (!ceiling) return cells;
      return [
        ...cells,
        `${row.target}x${ratioOf(us) < row.target ? ', **missed**' : ''}`,
        row.samples.has(ceiling) ? times(ratioOf(describe(row, ceiling))) : '',
      ];
    });
    const heading = ['Work', theirs, ours, 'Times better', ...(ceiling ? ['Target', ceiling] : [])];
    return [heading, heading.map(() => '---'), ...lines]
      .map((cells) => `| ${cells.join(' | ')} |`)
      .join('\n');
  }
}

/** The median, half the range as a share of it, and the cores that the brokers kept busy. */
function describe({ unit, samples }: Row, contender: string) {
  const all = samples.get(contender) ?? [];
  const values = all.map(({ value }) => value);
  const middle = median(values);
  const spread = Math.round((50 * (Math.max(...values) - Math.min(...values))) / middle);
  const cores = all.flatMap((sample) => sample.cores ?? []);
  const busy = cores.length > 0 ? `, ${median(cores).toFixed(1)} cores` : '';
  return { middle, text: `${digits.format(middle)} ${unit} ±${spread}%${busy}` };
}
