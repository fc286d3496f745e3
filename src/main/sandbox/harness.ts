export const MAX_LOG_LINES = 20;
export const MAX_MESSAGE_LENGTH = 500;
/** Roughly, of the JSON that goes in for one slice, and of what comes out. */
export const MAX_SLICE_LENGTH = 256 * 1024;

/**
 * Runs inside QuickJS, before the user's code. It takes the interpreter's host handles and the kind's adapter,
 * and returns what the host calls. A whole slice of inputs crosses as one JSON text, and so do its answers,
 * since each crossing costs more than a small function does. The host ends a slice by lighting `lamp`.
 */
export const HARNESS = `(lampBuffer, now, random, utf8, adapt) => {
  const lamp = new Uint8Array(lampBuffer);
  const { parse, stringify } = JSON;
  Math.random = random;
  globalThis.Date = new Proxy(Date, {
    construct: (target, parts, type) => Reflect.construct(target, parts.length ? parts : [now()], type),
    apply: (target) => String(new target(now())),
  });
  Date.now = now;
  globalThis.require = (name) => {
    throw new Error('The sandbox has no modules, so ' + name + ' cannot be imported');
  };
  globalThis.TextEncoder = class {
    encode = (text = '') => new Uint8Array(utf8(stringify(String(text))));
  };

  // Each answer is JSON already, since joining them is much quicker than stringifying their list.
  let code, answers = [], lines = {}, logs = [];
  const show = (value) =>
    typeof value === 'object' && !(value instanceof Error) ? stringify(value) : String(value);
  const log = (...parts) => {
    if (logs.push(parts.map(show).join(' ').slice(0, ${MAX_MESSAGE_LENGTH})) > ${MAX_LOG_LINES}) logs.shift();
  };
  globalThis.console = new Proxy({}, { get: () => log });

  const trace = { line: 0, turns: {}, hasLooped: false, leave: (line, value) => ((trace.line = line), value) };
  const describe = (value) =>
    value instanceof Promise ? 'a promise'
    : typeof value === 'string' ? 'the text ' + stringify(value)
    : typeof value === 'bigint' ? value + 'n'
    : typeof value === 'function' ? 'a function'
    : Array.isArray(value) ? 'an array'
    : value instanceof Uint8Array || value instanceof ArrayBuffer ? 'bytes'
    : typeof value === 'object' && value !== null ? 'an object'
    : String(value);
  const pack = (value) => {
    const described = describe(value);
    if (described === 'bytes') return { described, bytes: new Uint8Array(value).join() };
    const isData = typeof value !== 'function' && typeof value !== 'bigint' && !(value instanceof Promise);
    return { described, json: isData ? stringify(value) : undefined };
  };
  // Any catch that got this far has freed the work's own memory, but not what it kept in globals.
  const caught = (error) => ({
    thrown: error instanceof Error ? String(error) : 'The code threw ' + describe(error),
    stack: String(error?.stack),
  });

  return {
    load(run) {
      try {
        const module = { exports: {} };
        code = run(module, module.exports, trace);
        answers[0] = stringify(pack([Object.keys(code).filter((name) => code[name]), String(code.entry)]));
      } catch (error) {
        answers[0] = stringify(caught(error));
      }
      lines[0] = trace.line;
    },
    run(json) {
      const [context, inputs] = parse(json);
      const call = adapt(code, context);
      let room = ${MAX_SLICE_LENGTH}, line = 0;
      for (let index = 0, count = inputs.length; index < count; index++) {
        trace.line = 0;
        if (trace.hasLooped) (trace.turns = {}), (trace.hasLooped = false);
        try {
          const answer = call(inputs[index]);
          if (typeof answer === 'number' && answer === (answer | 0)) answers[index] = answer;
          else {
            answers[index] = stringify(answer === null || typeof answer === 'string' ? answer : pack(answer));
            if ((room -= answers[index].length) <= 0) lamp[0] = 1;
          }
        } catch (error) {
          answers[index] = stringify(caught(error));
          if (error === null || error instanceof InternalError) lamp[0] = 1;
        }
        if (trace.line !== line) lines[index] = line = trace.line;
        if (lamp[0]) break;
      }
    },
    collect() {
      const { turns } = trace;
      const loopLine = +Object.keys(turns).sort((a, b) => turns[b] - turns[a])[0] || 0;
      const report = '{"answers":[' + answers.join() + '],' + stringify({ lines, logs, loopLine }).slice(1);
      answers = [], lines = {}, logs = [];
      return report;
    },
  };
}`;
