import { BROKER_SETTINGS } from '../../../../shared/settings/broker.ts';
import { settingNamed } from '../../../../shared/settings/parse.ts';
import type { Overrides } from '../../../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../../../shared/settings/topic.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { AlterConfigs } from '../../../protocol/messages/alter-configs.ts';
import { IncrementalAlterConfigs } from '../../../protocol/messages/incremental-alter-configs.ts';
import type { Host } from '../../../runtime/process.ts';
import type { ConfigResource } from '../../../storage/metadata-records.ts';
import { configResource } from '../../metadata/config-entries.ts';
import { attempt, handler, invalidRequest, repeatsIn } from '../../requests/handler.ts';
import { checkOverrides, setOverrides } from '../configs.ts';
import type { Controller } from '../controller.ts';

const Operation = { SET: 0, DELETE: 1, APPEND: 2, SUBTRACT: 3 };

interface Edit {
  name: string;
  value: string | null;
  configOperation?: number;
}

interface Request {
  resources: readonly { resourceType: number; resourceName: string; configs: readonly Edit[] }[];
  validateOnly: boolean;
}

/** The older form: what it does not name goes back to the default. */
export const alterConfigs = handler(AlterConfigs, function* (controller: Controller, request, { caller }) {
  return alter(controller, request, caller, () => ({}));
});

export const incrementalAlterConfigs = handler(
  IncrementalAlterConfigs,
  function* (controller: Controller, request, { caller }) {
    return alter(controller, request, caller, (resource) => controller.image.overrides(resource));
  },
);

function alter(
  controller: Controller,
  { resources, validateOnly }: Request,
  forwarder: Host,
  kept: (resource: ConfigResource) => Overrides,
) {
  const keyOf = ({ resourceType, resourceName }: Request['resources'][number]): string =>
    `${resourceType}/${resourceName}`;
  const repeated = repeatsIn(resources.map(keyOf));
  return controller.commit((change) => ({
    responses: resources.map((asked) => ({
      resourceType: asked.resourceType,
      resourceName: asked.resourceName,
      ...attempt(() => {
        if (repeated.has(keyOf(asked))) throw invalidRequest('Each resource must appear at most once.');
        const resource = configResource(asked.resourceType, asked.resourceName);
        checkAddressee(controller, resource, forwarder);
        const overrides = edited(resource, kept(resource), asked.configs);
        checkOverrides(controller, resource, overrides);

        if (!validateOnly) setOverrides(controller, change, resource, overrides);
        return {};
      }),
    })),
  }));
}

/** One broker's own settings are changed only through that broker. */
function checkAddressee({ image }: Controller, { kind, name }: ConfigResource, forwarder: Host): void {
  if (kind === 'topic' && !image.topics.has(name)) {
    throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, `The topic '${name}' does not exist.`);
  }
  if (kind === 'broker' && name !== '' && name !== String(forwarder))
    throw invalidRequest(`Unexpected broker id, expected ${forwarder}, but received ${name}`);
}

function edited(resource: ConfigResource, before: Overrides, edits: readonly Edit[]): Overrides {
  if (repeatsIn(edits.map(({ name }) => name)).size > 0)
    throw invalidRequest('Error due to duplicate config keys');
  const overrides = new Map(Object.entries(before));
  for (const { name, value, configOperation = Operation.SET } of edits) {
    if (configOperation === Operation.DELETE) overrides.delete(name);
    else if (value === null) throw invalidRequest(`Null value not supported for : ${name}`);
    else if (configOperation === Operation.SET) overrides.set(name, value);
    else overrides.set(name, editedList(resource, name, overrides.get(name), configOperation, value));
  }
  return Object.fromEntries(overrides);
}

const itemsOf = (list: string): Set<string> =>
  new Set(
    list
      .trim()
      .split(/\s*,\s*/)
      .filter(Boolean),
  );

function editedList(
  { kind }: ConfigResource,
  name: string,
  before: string | undefined,
  operation: number,
  value: string,
): string {
  const verb = operation === Operation.APPEND ? 'APPEND' : 'SUBTRACT';
  if (operation !== Operation[verb]) throw invalidRequest(`Unknown config operation ${operation}`);
  const setting = settingNamed(kind === 'topic' ? TOPIC_SETTINGS : BROKER_SETTINGS, name);
  if (setting?.type !== 'list')
    throw new KafkaError(
      ErrorCode.INVALID_CONFIG,
      `Can't ${verb} to key ${name} because its type is not LIST.`,
    );
  const items = itemsOf(before ?? String(setting.default));
  return String([...(verb === 'APPEND' ? items.union(itemsOf(value)) : items.difference(itemsOf(value)))]);
}
