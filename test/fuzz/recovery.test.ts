import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/shared/user-error.ts';
import { range, SimWorld } from '../world/sim-world.ts';
import { byteEdits, edited, fuzz, places } from './support.ts';

const COUNT = 12;
/** Browsing it once never ended. */
const DAMAGE_BEFORE_SOUND_SEGMENTS = ['kill', [[1, [{ at: 140, removed: 1, items: [0, 28, 127, 151] }]]]];

const filesIn = (files, folder) =>
  files
    .list(folder)
    .flatMap((name) => (name.endsWith('-0') ? filesIn(files, `${folder}/${name}`) : `${folder}/${name}`));

function readAll(sim: SimWorld) {
  try {
    return sim.call('browseRecords', { topic: 't', partition: 0, brokerId: 0 }).records;
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

test("whatever befalls a stopped broker's files, it starts, and serves no value but those that were written", () => {
  const damages = fc.array(fc.tuple(places, fc.option(byteEdits)), { minLength: 1, maxLength: 3 });
  const holds = fc.property(fc.constantFrom('stop', 'kill'), damages, (action, damages) => {
    const sim = new SimWorld({ racks: ['a'] });
    sim.run({
      type: 'topic.create',
      topic: 't',
      settings: { 'segment.bytes': '300', 'index.interval.bytes': '1' },
    });
    sim.saveProducer();
    sim.send(...range(0, COUNT).map(String));
    sim.act(action, 0);
    const paths = filesIn(sim.files, 'broker-0').sort(
      (a, b) => Number(b.includes('/t-0/')) - Number(a.includes('/t-0/')),
    );
    for (const [at, edits] of damages) {
      const path = paths[at % paths.length];
      const bytes = sim.files.sizeOf(path) ? sim.files.readNow(path, 0, 1e6) : [];
      sim.files.delete(path);
      if (edits) sim.files.write(path, 0, [Buffer.from(edited(bytes, edits))]);
    }
    sim.act('start', 0);
    sim.advance(2000);
    expect(sim.state.cluster.brokers[0].state).toBe('running');
    const values = readAll(sim).map(({ value }) => Number(value.data));
    expect(values).toEqual(range(0, COUNT).filter((value) => values.includes(value)));
    sim.clock.run(sim.world.close());
  });
  fc.assert(holds, { ...fuzz(25), examples: [DAMAGE_BEFORE_SOUND_SEGMENTS] });
});
