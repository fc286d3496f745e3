// Apache Kafka and Brokerlab in turn, under the same clients. docs/performance.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { KAFKA_VERSION } from '../../test/kafka/support/jars.ts';
import { javaClients } from './clients.ts';
import { bare, brokerlab, kafka, launch, type Contender } from './contenders.ts';
import { Results } from './results.ts';
import { consuming, latency, partitions, peak, start, throughput } from './works.ts';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    megabytes: { type: 'string', default: '300' },
    /** Patterns, for work on one row or one contender. */
    works: { type: 'string', default: '' },
    contenders: { type: 'string', default: '' },
  },
});
const loadBytes = Number(values.megabytes) * 1e6;
const chosen = (works: (typeof start)[]) => works.filter(({ name }) => new RegExp(values.works).test(name));

const [three, single] = [kafka('Kafka, 3 nodes', 3), kafka('Kafka, 1 node', 1)];
const results = new Results();
const scratch = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
using java = await javaClients();

async function measure(contender: Contender) {
  await using cluster = await launch(contender);
  const run = { cluster, java, scratch, loadBytes, note: results.noteFor(contender.name) };
  await start(contender === bare ? { ...run, note() {} } : run);
  if (contender === single) return;
  const [loads, afterwards] =
    contender === bare
      ? [[throughput], []]
      : [
          [throughput, consuming, latency],
          [peak, partitions],
        ];
  // The same loads, unrecorded, so that every JIT has compiled every path.
  const warmUp = { ...run, loadBytes: loadBytes / 3, note() {} };
  for (const work of chosen(loads)) await work(warmUp);
  for (const work of chosen([...loads, ...afterwards])) await work(run);
}

// An installed Brokerlab has been started before, and Node has kept its compiled code.
{
  await using cluster = await launch(brokerlab);
  await start({ cluster, java, scratch, loadBytes, note() {} });
}
const contenders = [three, brokerlab, bare, single].filter(({ name }) =>
  new RegExp(values.contenders).test(name),
);
for (let round = 0; round < Number(values.rounds); round++)
  for (const contender of round % 2 === 0 ? contenders : contenders.toReversed()) await measure(contender);

console.log(
  `Kafka ${KAFKA_VERSION}, Node ${process.versions.node}; ${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
console.log(`\n${results.table(three.name, brokerlab.name, bare.name)}`);
console.log(`\n${results.table(single.name, brokerlab.name)}`);
