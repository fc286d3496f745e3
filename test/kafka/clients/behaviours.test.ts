import { beforeAll, describe, test } from 'vitest';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { BEHAVIOURS } from '../../client/behaviours/index.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { liveBench } from './live-bench.ts';

beforeAll(() => sharedKafka().then(() => {}));

describe.concurrent.each(Object.entries(BEHAVIOURS))('against Apache Kafka, %s', (_part, behaviours) => {
  test.each(Object.entries(behaviours))('%s', async (_rule, behaviour) => {
    using bench = liveBench((await sharedKafka()).bootstrapServers);
    await toPromise(behaviour(bench));
  });
});
