/**
 * Runs inside QuickJS, before the user's code. It takes the host's clock and randomness, and returns the
 * functions that the host calls. Arguments and answers cross as JSON, which keeps every character.
 */
export const HARNESS = `(now, random) => {
  const { parse, stringify } = JSON;
  Math.random = random;
  globalThis.Date = new Proxy(Date, {
    construct: (target, parts, type) => Reflect.construct(target, parts.length ? parts : [now()], type),
    apply: (target) => String(new target(now())),
  });
  Date.now = now;
  globalThis.console = new Proxy({}, { get: () => () => {} });
  globalThis.require = (name) => {
    throw new Error('The sandbox has no modules, so ' + name + ' cannot be imported');
  };

  const trace = { line: 0, turns: {}, leave: (line, value) => ((trace.line = line), value) };
  const attempt = (work) => {
    trace.line = 0;
    trace.turns = {};
    try {
      return work();
    } catch (error) {
      // Any catch that got this far has freed the work's own memory, but not what it kept in globals.
      const thrown = error instanceof Error ? String(error) : 'The code threw ' + describe(error);
      return stringify({ thrown, stack: String(error?.stack), line: trace.line });
    }
  };
  const describe = (value) =>
    value instanceof Promise ? 'a promise'
    : typeof value === 'string' ? 'the text ' + stringify(value)
    : typeof value === 'bigint' ? value + 'n'
    : typeof value === 'function' ? 'a function'
    : Array.isArray(value) ? 'an array'
    : typeof value === 'object' && value !== null ? 'an object'
    : String(value);

  let layout, entry;
  const about = (topic = layout.topic) => {
    if (topic !== layout.topic) throw new Error('A partitioner is told only about its own topic, ' + layout.topic);
    return layout;
  };
  const info = (partition) => ({ topic: layout.topic, partition });
  const cluster = {
    partitionCountForTopic: (topic) => about(topic).partitionCount,
    partitionsForTopic: (topic) => Array.from({ length: about(topic).partitionCount }, (_, index) => info(index)),
    availablePartitionsForTopic: (topic) => about(topic).availablePartitions.map(info),
  };

  return {
    load: (run) => attempt(() => {
      const module = { exports: {} };
      entry = run(module, module.exports, trace);
      return stringify(entry ? {} : { thrown: 'Write a function partition(topic, key, value, cluster)' });
    }),
    setLayout: (json) => ((layout = parse(json)), '{}'),
    decide: (json) => attempt(() => {
      const answer = entry(layout.topic, ...parse(json), cluster);
      if (Number.isInteger(answer) && answer >= 0 && answer < layout.partitionCount) return answer;
      return stringify({ answered: describe(answer), line: trace.line });
    }),
    busiestLoop: () => +Object.keys(trace.turns).sort((a, b) => trace.turns[b] - trace.turns[a])[0] || 0,
  };
}`;
