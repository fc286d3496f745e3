import type { Input, Method, Results } from '../api.ts';
import { capitalised, formatCount } from '../format.ts';
import { wordCause } from '../ledger/cause-wording.ts';
import { CURE_WORDS } from '../ledger/cure-wording.ts';
import { VERDICTS, type Finding } from '../ledger/findings.ts';
import { LEDGER_WORDS } from '../ledger/wording.ts';
import type { Overrides } from '../settings/setting.ts';
import type { TimelineEntry, WorldState } from '../state.ts';
import { partitionName } from '../topic-partition.ts';
import { UserError } from '../user-error.ts';
import type { Language } from '../words.ts';
import { markup, table, wholePage, type Markup } from './html.ts';
import { picture } from './picture.ts';
import { REPORT_STYLE } from './style.ts';
import { REPORT_WORDS } from './words.ts';

const MAX_EVENTS = 1000;
const NAMED_RANGES = 5;

type Call = <M extends Method>(method: M, input: Input<M>) => Promise<Results[M]>;

const timeOf = (ms: number): string => new Date(ms).toJSON().slice(0, -1).replace('T', ' ');

/** The world that `call` asks, as one page. */
export async function makeReport(call: Call, language: Language): Promise<string> {
  const [state, events, findings] = await Promise.all([
    call('getState', {}),
    call('listEvents', { limit: MAX_EVENTS }),
    call('listFindings', {}),
  ]);
  if (state.phase !== 'open') throw new UserError('No cluster is open.');
  const t = REPORT_WORDS[language];
  const body = markup`<p class="soft">${t.about(timeOf(state.clock.wallMs).slice(0, -4), state.cluster.clusterId)}</p>
${counters(state, language)}
<h2>${t.findings}</h2>${findings.length > 0 ? findings.map((each) => finding(each, language)) : markup`<p>${t.noFindings}</p>`}
<h2>${t.cluster}</h2>${picture(state.cluster, language)}
<h2>${t.settings}</h2>${settings(state, language)}
<h2>${t.timeline}</h2>${timeline(events, language)}`;
  return wholePage(state.scope?.name ?? '', language, REPORT_STYLE, body);
}

function counters({ ledger }: WorldState, language: Language): Markup {
  const t = REPORT_WORDS[language];
  const counter = (label: string, count: number, isBad = false): Markup =>
    markup`<div><dt>${capitalised(label)}<dd class="${isBad && count > 0 && 'bad'}">${formatCount(count)}</div>`;
  const verdicts = VERDICTS.map((each) =>
    counter(LEDGER_WORDS[language].verdicts[each], ledger.verdicts[each], true),
  );
  return markup`<dl>${counter(t.acknowledged, ledger.acknowledged)}${counter(t.processed, ledger.processed)}${verdicts}</dl>`;
}

function finding(found: Finding, language: Language): Markup {
  const { verdict, count, subject, inferred, ranges, causes, cure } = found;
  const [t, ledger] = [REPORT_WORDS[language], LEDGER_WORDS[language]];
  const facts = [
    `${t.subjects[subject.type]} ${subject.name}`,
    ...ranges.slice(0, NAMED_RANGES).map(ledger.offsets),
    ranges.length > NAMED_RANGES && '…',
    inferred && t.inferred,
  ];
  return markup`<article><h3>${t.finding(count, ledger.verdicts[verdict], partitionName(found))}</h3>
<p class="soft">${facts.filter(Boolean).join(' · ')}</p>
<ol>${causes.map((cause) => markup`<li>${wordCause(cause, language)}`)}</ol><p><b>${CURE_WORDS[language][cure]}</b></p></article>`;
}

function settings({ cluster, producers, consumers }: WorldState, language: Language): Markup {
  const { owners, settingColumns, settingsMeaning } = REPORT_WORDS[language];
  const rowsOf = (owner: string, overrides: Overrides): Markup[] =>
    Object.entries(overrides).map(
      ([name, value], index) =>
        markup`<tr><td>${index === 0 && owner}<td><code>${name}</code><td><code>${value}</code>`,
    );
  const rows = [
    rowsOf(owners.brokers, cluster.overrides),
    ...cluster.topics.map(({ name, internal, overrides }) =>
      internal ? [] : rowsOf(`${owners.topic} ${name}`, overrides),
    ),
    ...producers.map(({ spec }) => rowsOf(`${owners.producer} ${spec.name}`, spec.settings)),
    ...consumers.map(({ spec }) => rowsOf(`${owners.consumer} ${spec.name}`, spec.settings)),
  ];
  return markup`<p class="soft">${settingsMeaning}</p>${table(settingColumns, rows.flat())}`;
}

function timeline(events: readonly TimelineEntry[], language: Language): Markup {
  const t = REPORT_WORDS[language];
  const rows = events.map(
    ({ atMs, tone, text }) =>
      markup`<tr><td class="time soft">${timeOf(atMs)}<td class="${tone}">${text[language]}`,
  );
  return markup`${events.length === MAX_EVENTS && markup`<p class="soft">${t.newestEvents(MAX_EVENTS)}</p>`}${table(t.eventColumns, rows)}`;
}
