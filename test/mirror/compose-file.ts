import { parse } from 'yaml';

/** What Compose makes of a value. A lone dollar sign would be a variable. */
function interpolated(text: string): string {
  if (text.replaceAll('$$', '').includes('$')) throw new Error(`Compose would fill in a variable of ${text}`);
  return text.replaceAll('$$', '$');
}

export const readCompose = (text: string) =>
  parse(text, (_, value) => (typeof value === 'string' ? interpolated(value) : value));

/** The lines that the apache/kafka image writes to server.properties. */
export const propertiesOf = ({ environment }): Record<string, string> =>
  Object.fromEntries(
    Object.entries(environment).map(([name, value]) => [
      name.replace('KAFKA_', '').toLowerCase().replaceAll('_', '.'),
      value,
    ]),
  );
