import type { Bilingual } from '../words.ts';

export interface CodeTemplate {
  title: Bilingual;
  description: Bilingual;
  code: string;
  /** A generator of keys that show what it does. */
  keys?: string;
}

const PARTITION = 'function partition(topic: string, key: string | null, value, cluster: Cluster)';

export const PARTITIONER_TEMPLATES = {
  'phone-prefix': {
    title: { en: 'Phone prefix', zh: '手机号段' },
    description: {
      en: '135, 138 and 130 go to partitions 0, 1 and 2; the rest to 0.',
      zh: '135、138、130 分别进入分区 0、1、2，其余进入分区 0。',
    },
    code: `const PARTITION_BY_PREFIX: Record<string, number> = { '135': 0, '138': 1, '130': 2 };

${PARTITION} {
  if (key === null || cluster.partitionCountForTopic(topic) !== 3) return 0;
  return PARTITION_BY_PREFIX[key.slice(0, 3)] ?? 0;
}
`,
    keys: '{{phone}}',
  },
  'region-table': {
    title: { en: 'Region table', zh: '地区表' },
    description: {
      en: 'A key such as north:42 goes by its region; unknown regions to the last partition.',
      zh: '形如 north:42 的键按地区分区，未知地区进入最后一个分区。',
    },
    code: `const REGIONS = ['north', 'east', 'south', 'west'];

${PARTITION} {
  const count = cluster.partitionCountForTopic(topic);
  const row = REGIONS.indexOf(key?.split(':')[0].toLowerCase() ?? '');
  return row === -1 ? count - 1 : row % count;
}
`,
    keys: '{{pick:north|east|south|west}}:{{random:1000}}',
  },
  'hot-key-salting': {
    title: { en: 'Hot-key salting', zh: '热点键加盐' },
    description: {
      en: 'Spreads a hot key over several partitions, at the cost of its order.',
      zh: '把热点键分散到多个分区，代价是该键不再有序。',
    },
    code: `const SALTS_BY_HOT_KEY = new Map([['user-0', 6]]);
let turn = 0;

${PARTITION} {
  let hash = 0;
  for (const letter of key ?? '') hash = (hash * 31 + letter.charCodeAt(0)) >>> 0;
  const salts = SALTS_BY_HOT_KEY.get(key);
  const salt = salts ? turn++ % salts : 0;
  return (hash + salt) % cluster.partitionCountForTopic(topic);
}
`,
    keys: 'user-{{weighted:0=14|1|2|3|4|5|6}}',
  },
  'round-robin': {
    title: { en: 'Round robin', zh: '轮询' },
    description: {
      en: 'Each partition that has a leader in turn, whatever the key.',
      zh: '不看键，依次轮流写入有 Leader 的分区。',
    },
    code: `let next = 0;

${PARTITION} {
  const available = cluster.availablePartitionsForTopic(topic);
  if (available.length === 0) return 0;
  return available[next++ % available.length].partition;
}
`,
    keys: '{{pick:a|b}}',
  },
} satisfies Record<string, CodeTemplate>;

export const SERIALIZER_TEMPLATES = {
  'length-prefixed': {
    title: { en: 'Length, then text', zh: '长度加文本' },
    description: {
      en: 'Four bytes of length, then UTF-8.',
      zh: '先写 4 字节长度，再写 UTF-8 文本。',
    },
    code: `function serialize(topic: string, data: string | null): Uint8Array | null {
  if (data === null) return null;
  const text = new TextEncoder().encode(data);
  const bytes = new Uint8Array(4 + text.length);
  new DataView(bytes.buffer).setInt32(0, text.length);
  bytes.set(text, 4);
  return bytes;
}
`,
  },
  long: {
    title: { en: '64-bit number', zh: '64 位整数' },
    description: {
      en: "Eight bytes, big-endian, as Java's LongSerializer writes them.",
      zh: '8 字节大端序，与 Java 的 LongSerializer 相同。',
    },
    code: `function serialize(topic: string, data: string | null): Uint8Array | null {
  if (data === null) return null;
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigInt64(0, BigInt(data));
  return bytes;
}
`,
  },
  json: {
    title: { en: 'Compact JSON', zh: '紧凑 JSON' },
    description: {
      en: 'Refuses what is not JSON, and takes the spaces out of what is.',
      zh: '拒绝非 JSON 内容，并去掉 JSON 中的空白。',
    },
    code: `function serialize(topic: string, data: string | null): string | null {
  return data === null ? null : JSON.stringify(JSON.parse(data));
}
`,
  },
} satisfies Record<string, CodeTemplate>;

export const INTERCEPTOR_TEMPLATES = {
  stamp: {
    title: { en: 'Stamp a header', zh: '添加消息头' },
    description: {
      en: 'Adds the time of sending to each record.',
      zh: '给每条消息加上发送时间。',
    },
    code: `function onSend(record: ProducerRecord): ProducerRecord {
  record.headers.push({ key: 'sent-at', value: new Date().toISOString() });
  return record;
}
`,
  },
  mask: {
    title: { en: 'Mask phone numbers', zh: '手机号脱敏' },
    description: {
      en: 'Hides the middle digits in the value.',
      zh: '隐藏值中手机号的中间四位。',
    },
    code: `const PHONE = /\\b(1\\d\\d)\\d{4}(\\d{4})\\b/g;

function onSend(record: ProducerRecord): ProducerRecord {
  if (record.value === null) return record;
  return { ...record, value: record.value.replace(PHONE, '$1****$2') };
}
`,
  },
  count: {
    title: { en: 'Count outcomes', zh: '统计发送结果' },
    description: {
      en: 'Logs how many sends succeeded and failed.',
      zh: '在日志中输出发送成功与失败的条数。',
    },
    code: `let succeeded = 0;
let failed = 0;

function onAcknowledgement(metadata: RecordMetadata, error: SendError | null) {
  if (error) failed++;
  else succeeded++;
  console.log(\`\${succeeded} succeeded, \${failed} failed\`);
}
`,
  },
} satisfies Record<string, CodeTemplate>;
