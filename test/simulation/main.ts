import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { simulate } from './simulate.ts';

const USAGE = 'npm run simulate -- [--from SEED] [--count N] [--workers N]   or   --seed SEED [--trace]';

interface Result {
  seed: number;
  verdicts?: string[];
  failure?: string;
}

function attempt(seed: number): Result {
  try {
    return { seed, verdicts: simulate(seed).verdicts.map((verdict) => verdict.split(' ')[0]) };
  } catch (error) {
    return { seed, failure: String(error).split('\n')[0].slice(0, 300) };
  }
}

async function runMany(from: number, count: number, workers: number) {
  const verdicts: Record<string, number> = {};
  let [passed, failed] = [0, 0];
  const onResult = ({ seed, failure, verdicts: found = [] }: Result) => {
    for (const verdict of found) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
    if (failure)
      console.log(`Seed ${seed}: ${failure}\n  Replay it with: npm run simulate -- --seed ${seed} --trace`);
    if (failure) failed++;
    else if (++passed % 1_000 === 0) console.error(`${passed} seeds passed`);
  };
  const runShare = (share: number) =>
    new Promise((resolve, reject) => {
      const seeds = Array.from({ length: count }, (_, index) => from + index).filter(
        (seed) => seed % workers === share,
      );
      new Worker(import.meta.filename, { workerData: seeds })
        .on('message', onResult)
        .on('error', reject)
        .on('exit', resolve);
    });
  await Promise.all(Array.from({ length: workers }, (_, share) => runShare(share)));
  console.log(JSON.stringify({ passed, failed, verdicts }));
  process.exitCode = failed > 0 ? 1 : 0;
}

if (isMainThread) {
  const text = (value?: number) => ({ type: 'string', default: value?.toString() }) as const;
  const { values } = parseArgs({
    options: {
      seed: text(),
      from: text(1),
      count: text(20_000),
      workers: text(availableParallelism()),
      trace: { type: 'boolean' },
    },
  });
  const [seed, from, count, workers] = [values.seed ?? 0, values.from, values.count, values.workers].map(
    Number,
  );
  if (![seed, from, count, workers].every(Number.isInteger) || count < 1 || workers < 1)
    throw new Error(`Usage: ${USAGE}`);
  if (values.seed === undefined) await runMany(from, count, workers);
  else console.log(simulate(seed, values.trace ? console.log : undefined).traceHash);
} else {
  for (const seed of workerData) parentPort.postMessage(attempt(seed));
}
