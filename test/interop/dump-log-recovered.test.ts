import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Model } from '../storage/model.ts';
import { kafkaTool } from './kafka-tools.ts';

const COMPLAINT = /isvalid: false|invalid bytes|mismatch|out of order|error|exception|unknown|could not/i;

test(
  "Kafka's dump-log reads open logs that have been truncated, cleaned and recovered",
  { timeout: 600_000 },
  async () => {
    const files = [];
    for (let seed = 0; seed < 20; seed++) {
      const model = new Model(seed, 'real files');
      await model.run(300);
      // Index entries of these are still in memory.
      for (let count = 0; count < 5; count++) model.append();
      const { root } = model.rig;
      files.push(
        ...globSync('**/*.{log,index,timeindex,txnindex,snapshot}', { cwd: root }).map((file) =>
          join(root, file),
        ),
      );
    }
    let printed = '';
    while (files.length > 0) {
      const { stdout, stderr } = await kafkaTool('dump-log', [
        '--files',
        files.splice(0, 500).join(),
        '--print-data-log',
      ]);
      // It lists the gaps that compaction leaves, as it does in Kafka's own logs.
      expect(
        stderr.split('\n').filter((line) => !/^$|^Non-consecutive offsets in|is followed by/.test(line)),
      ).toEqual([]);
      printed += stdout;
    }
    expect(printed.split('\n').filter((line) => COMPLAINT.test(line))).toEqual([]);
    for (const sign of [
      /deleteHorizonMs: \D*\d/,
      /count: 0 /,
      /lastStableOffset: \d/,
      /^timestamp: [1-9]/m,
      /lastSequence: \d+ lastOffset/,
    ])
      expect(printed).toMatch(sign);
  },
);
