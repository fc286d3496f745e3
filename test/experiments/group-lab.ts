import type { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { numbers, texts } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';

export const PARTITION = { topic: 't', partition: 0 };
export const MANUAL = { 'enable.auto.commit': false };

/** One partition with offsets 0 to 9, a group that has committed 0, and a sink that keeps every row. */
export function groupLab({ dayOld = 0 } = {}) {
  const { sim, bench } = simulate();
  sim.run(bench.topic(1, { 'segment.ms': 3_600_000 }));
  // The oldest records end up in a segment of their own.
  const producer = bench.producer();
  for (const value of texts(0, dayOld))
    producer.send({ ...PARTITION, value, timestampMs: sim.clock.wallMs() - 86_400_000 });
  sim.run(producer.close());
  sim.run(bench.write(texts(dayOld, 10)));
  sim.run(bench.admin.alterGroupOffsets('t', [{ ...PARTITION, offset: 0 }]));
  const sink: number[] = [];

  const subscribed = (settings = {}) => {
    const consumer = bench.consumer(settings);
    consumer.subscribe(['t']);
    return consumer;
  };
  const poll = (consumer: Consumer, timeoutMs = 120_000) =>
    sim.run(consumer.poll(timeoutMs)).map(({ offset }) => offset);
  const work = (offsets: number[], workMs = 10) => {
    for (const offset of offsets) {
      sim.advance(workMs);
      sink.push(offset);
    }
  };
  /** Starts the application again, lets it finish the partition, and says what the sink then shows. */
  const restart = (settings = {}) => {
    const consumer = subscribed(settings);
    for (let offsets; (offsets = poll(consumer)).length > 0;) work(offsets);
    const timesOf = (offset: number) => sink.filter((row) => row === offset).length;
    return {
      skipped: numbers(0, 10).filter((offset) => timesOf(offset) === 0),
      twice: numbers(0, 10).filter((offset) => timesOf(offset) > 1),
    };
  };
  return {
    sim,
    bench,
    sink,
    subscribed,
    poll,
    work,
    restart,
    committed: () => sim.run(bench.committed())[0],
  };
}
