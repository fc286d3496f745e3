import { z } from 'zod';
import { commandSchema } from '../../../shared/commands.ts';
import { commandOptions, OWN_ACTIONS, requiredFieldsOf } from './actions.ts';
import { labSchema } from './schema.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const WORKED_OUT = { $ref: '#/$defs/workedOut' };

/** For editors. It follows the reader: text may be typed as a number, and a command's values may be measures. */
export function labJsonSchema(): Schema {
  const definitions: Record<string, Schema> = {};
  const convert = (schema: z.ZodType): Schema => {
    const { $defs, $schema: _, ...converted } = z.toJSONSchema(schema, { io: 'input', override: loosen });
    Object.assign(definitions, $defs);
    return converted;
  };
  const root = convert(labSchema);
  const options = convert(commandOptions).properties;
  const commands = commandSchema.options.flatMap((schema) =>
    [...schema.shape.type.values].map((type) => [type, convert(schema)] as const),
  );
  const verbs = Object.fromEntries(commands.map(([type, schema]) => [type, parametersOf(type, schema)]));
  const own = Object.values(OWN_ACTIONS).map(convert);
  definitions.workedOut = {
    type: 'string',
    pattern: '^=',
    description: 'A measure, worked out when the command runs.',
  };
  definitions.action = {
    anyOf: [
      ...own,
      { enum: commands.map(([type]) => type).filter((type) => requiredFieldsOf(type).length === 0) },
      { type: 'object', properties: { ...verbs, ...options }, minProperties: 1, additionalProperties: false },
    ],
  };
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', ...root, $defs: definitions };
}

function loosen({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: Schema }): void {
  const { def } = zodSchema._zod;
  if (def.type === 'string') Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
  // A topic or an actor with nothing after its name.
  if (def.type === 'pipe' && def.in._zod.def.type === 'transform')
    Object.assign(jsonSchema, { type: ['object', 'null'] });
}

function parametersOf(type: string, schema: Schema): Schema {
  const { type: _, ...properties } = schema.properties ?? {};
  const required = requiredFieldsOf(type);
  const [sole, second] = required;
  const whole = withMeasures({ ...schema, properties, required });
  if (sole === undefined) return { anyOf: [whole, { type: 'null' }] };
  const alone = properties[sole];
  return second === undefined && typeof alone === 'object' && alone.type !== 'object'
    ? { anyOf: [whole, orMeasure(alone)] }
    : whole;
}

function withMeasures(schema: Schema): Schema {
  const { properties, items } = schema;
  const fields = Object.entries(properties ?? {}).map(
    ([name, field]) => [name, orMeasure(field as Schema)] as const,
  );
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(items && { items: orMeasure(items as Schema) }),
  };
}

function orMeasure(schema: Schema): Schema {
  if (schema.anyOf) return { ...schema, anyOf: [...schema.anyOf.map(withMeasures), WORKED_OUT] };
  return Array.isArray(schema.type) && schema.type.includes('string')
    ? schema
    : { anyOf: [withMeasures(schema), WORKED_OUT] };
}
