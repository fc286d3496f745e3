import { z } from 'zod';
import { LAB_KINDS, TRACKS } from '../../../shared/labs/lab.ts';
import { label } from './label.ts';
import { parseLeniently } from './lenient.ts';
import { YamlFile } from './yaml.ts';

export const LAB_FORMAT = 1;

/** What a list of labs needs of each. */
export const headingShape = {
  format: z.literal(LAB_FORMAT, `This Brokerlab reads labs of format ${LAB_FORMAT}.`),
  kind: z.enum(LAB_KINDS),
  track: z.enum(TRACKS).default('other'),
  order: z.number().default(1000).describe('Its place in the track.'),
  title: label,
  summary: label.optional().describe('One line for the list of labs.'),
};

const headingSchema = z.object(headingShape);
export type Heading = z.output<typeof headingSchema>;

const FIELDS = Object.keys(headingShape);
const FIRST_OTHER_FIELD = new RegExp(`^(?!${FIELDS.join('|')})[a-z]+:`, 'm');

/** Where a file begins with its whole heading, the rest is not parsed, as that takes many times as long. */
export function readHeading(text: string): Heading {
  const start = text.slice(0, FIRST_OTHER_FIELD.exec(text)?.index);
  const isWhole = FIELDS.every((field) => `\n${start}`.includes(`\n${field}:`));
  const { data, spelling } = new YamlFile(isWhole ? start : text);
  return parseLeniently(headingSchema, data, spelling);
}
