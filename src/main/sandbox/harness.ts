export const MAX_LOG_LINES = 20;
export const MAX_MESSAGE_LENGTH = 500;
/** Roughly, of the JSON that goes in for one slice, and of what comes out. */
export const MAX_SLICE_LENGTH = 256 * 1024;

/**
 * Runs inside QuickJS, before the user's code. It takes the host's clock and randomness and the kind's
 * adapter, and returns what the host calls. A whole slice of inputs crosses as one JSON text, and so do its
 * answers, since each crossing costs more than a small function does.
 */
export const HARNESS = `(now, random, adapt) => {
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
    encode = (text = '') => Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
  };

  let code, answers = [], lines = [], logs = [];
  const show = (value) =>
    typeof value === 'object' && !(value instanceof Error) ? stringify(value) : String(value);
  const log = (...parts) => {
    if (logs.push(parts.map(show).join(' ').slice(0, ${MAX_MESSAGE_LENGTH})) > ${MAX_LOG_LINES}) logs.shift();
  };
  globalThis.console = new Proxy({}, { get: () => log });

  const trace = { line: 0, turns: {}, leave: (line, value) => ((trace.line = line), value) };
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

  const harness = {
    isSliceOver: false,
    load(run) {
      try {
        const module = { exports: {} };
        code = run(module, module.exports, trace);
        answers.push(pack([Object.keys(code).filter((name) => code[name]), String(code.entry)]));
      } catch (error) {
        answers.push(caught(error));
      }
      lines.push(trace.line);
    },
    run(json) {
      const [context, inputs] = parse(json);
      const call = adapt(code, context);
      harness.isSliceOver = false;
      let room = ${MAX_SLICE_LENGTH};
      for (let index = 0; index < inputs.length && room > 0 && !harness.isSliceOver; index++) {
        trace.line = 0;
        trace.turns = {};
        try {
          const answer = call(inputs[index]);
          if (answer === null || (typeof answer === 'number' && answer === (answer | 0))) answers.push(answer);
          else {
            const packed = typeof answer === 'string' ? answer : pack(answer);
            room -= (packed.bytes ?? packed.json ?? packed).length || 0;
            answers.push(packed);
          }
        } catch (error) {
          answers.push(caught(error));
          if (error === null || error instanceof InternalError) harness.isSliceOver = true;
        }
        lines.push(trace.line);
      }
    },
    collect() {
      const loopLine = +Object.keys(trace.turns).sort((a, b) => trace.turns[b] - trace.turns[a])[0] || 0;
      const report = { answers, lines, logs, loopLine };
      answers = [], lines = [], logs = [];
      return stringify(report);
    },
  };
  return harness;
}`;
