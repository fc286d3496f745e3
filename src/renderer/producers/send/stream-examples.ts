import type { StreamDraft } from '../store.ts';

export const STREAM_EXAMPLES = {
  orders: { key: 'order-{{seq:1|3}}', value: '{{cycle:ordered|shipped|returned}}' },
  json: {
    key: 'user-{{skewed:100}}',
    value: '{"id": {{n}}, "user": "{{key}}", "page": "/{{pick:home|search|cart}}", "at": "{{time}}"}',
  },
  hotKey: { key: '{{weighted:whale=16|ann|bo|cy|di}}', value: 'payment {{n}}' },
  large: { key: null, value: '{{n}}{{pad:1024}}' },
  changelog: { key: 'account-{{random:10}}', value: '{"balance": {{random:1000}}}', tombstoneEvery: 10 },
} satisfies Record<string, Partial<StreamDraft>>;
