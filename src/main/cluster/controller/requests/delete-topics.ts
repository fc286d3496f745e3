import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { DeleteTopics } from '../../../protocol/messages/delete-topics.ts';
import { ZERO_UUID } from '../../../protocol/schema/fields.ts';
import type { Topic } from '../../metadata/image.ts';
import { attempt, distinct, handler, invalidRequest, unknownTopic } from '../../requests/handler.ts';
import type { Controller } from '../controller.ts';

interface Named {
  name: string | null;
  topicId: string;
}

const keyOf = ({ name, topicId }: Named): string => `${topicId}/${name}`;

/** The topic leaves the metadata at once. Each broker then renames its folders, and removes them later. */
export const deleteTopics = handler(DeleteTopics, function* (controller: Controller, request, { version }) {
  if (!controller.settings.broker['delete.topic.enable']) {
    throw new KafkaError(version < 3 ? ErrorCode.INVALID_REQUEST : ErrorCode.TOPIC_DELETION_DISABLED);
  }
  const asked =
    version >= 6 ? request.topics : request.topicNames.map((name) => ({ name, topicId: ZERO_UUID }));

  const deleted = new Set<Topic>();

  return controller.commit((change) => ({
    responses: distinct<Named>(asked, keyOf).map(([named, repeated]) => ({
      ...named,
      ...attempt(() => {
        if (repeated)
          throw invalidRequest(named.name === null ? 'Duplicate topic id.' : 'Duplicate topic name.');
        const topic = find(controller, named);
        if (deleted.has(topic))
          throw invalidRequest('The provided topic name maps to an ID that was already supplied.');
        deleted.add(topic);
        change.records.push({ type: 'topic-removed', topicId: topic.id });
        change.events.push({ type: 'topic-deleted', topic: topic.name, topicId: topic.id });
        return { name: topic.name, topicId: topic.id };
      }),
    })),
  }));
});

function find({ image }: Controller, { name, topicId }: Named): Topic {
  if (name === null && topicId === ZERO_UUID)
    throw invalidRequest('Neither topic name nor id were specified.');
  if (name !== null && topicId !== ZERO_UUID)
    throw invalidRequest('You may not specify both topic name and topic id.');
  const topic = name === null ? image.topicsById.get(topicId) : image.topics.get(name);
  if (topic) return topic;
  throw name === null
    ? new KafkaError(ErrorCode.UNKNOWN_TOPIC_ID, 'This server does not host this topic ID.')
    : unknownTopic();
}
