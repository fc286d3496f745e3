import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { DescribeConfigs } from '../../../protocol/messages/describe-configs.ts';
import type { ConfigResource } from '../../../storage/metadata-records.ts';
import type { Broker } from '../../broker/broker.ts';
import {
  configResource,
  describeBrokerSettings,
  describeTopicSettings,
  type ConfigEntry,
} from '../../metadata/config-entries.ts';
import { topicNameProblem } from '../../metadata/topic-name.ts';
import { attempt, distinct, handler, invalidRequest } from '../handler.ts';

export const describeConfigs = handler(DescribeConfigs, function* (broker: Broker, request) {
  // Each once: a few bytes of request bring kilobytes of answer.
  const resources = distinct(request.resources, (asked) => `${asked.resourceType}/${asked.resourceName}`);
  return {
    results: resources.map(([{ resourceType, resourceName, configurationKeys }]) => ({
      resourceType,
      resourceName,
      configs: [],
      ...attempt(() => ({
        errorMessage: '',
        // Here, unlike elsewhere in the protocol, an empty list means all.
        configs: entriesOf(broker, configResource(resourceType, resourceName))
          .filter(({ name }) => !configurationKeys?.length || configurationKeys.includes(name))
          .map((entry) => ({
            ...entry,
            synonyms: request.includeSynonyms ? entry.synonyms : [],
            documentation: request.includeDocumentation ? entry.documentation : null,
          })),
      })),
    })),
  };
});

function entriesOf({ id, rack, metadata, configs }: Broker, resource: ConfigResource): ConfigEntry[] {
  const { kind, name } = resource;
  if (kind === 'topic') {
    const problem = topicNameProblem(name);
    if (problem) throw new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, problem);
    if (!metadata.topics.has(name)) throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, '');
    return describeTopicSettings(configs, metadata.overrides(resource));
  }
  if (name === '') return describeBrokerSettings(configs);
  if (name !== String(id))
    throw invalidRequest(`Unexpected broker id, expected ${id} or empty string, but received ${name}`);
  return describeBrokerSettings(configs, { id, rack });
}
