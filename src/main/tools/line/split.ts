import { TerminalError } from './refusal.ts';

/** One command of a line, with the text that an `echo` pipes into it. */
export interface Invocation {
  readonly words: readonly string[];
  readonly input?: string | undefined;
}

const INVISIBLE = /[\u200B-\u200D\u2060\uFEFF\u00AD]/g;
/** The continuations of sh, cmd and PowerShell, and a line that was wrapped before a flag with none. */
const CONTINUATION = /(?:\\|(?<=\s)[\^`])[^\S\n]*\n(?:> )?|\n(?=[^\S\n]*[-–—]+[a-z])/g;
/** `$ `, `[root@node1 kafka]# `, `me@laptop:~/kafka$ `, `PS C:\kafka> ` and their like. */
const PROMPT =
  /^[^\S\n]*(?:(?:\[[^\]\n]{0,200}\]|[\w.-]{1,60}@[^\s$#]{1,200})[$#]|(?:PS )?[A-Za-z]:\\[^>\n]{0,200}>|[$%>❯])/gm;
/** Whatever folder a tool is said to be in. A backslash there is Windows', and escapes nothing. */
const FOLDER = /(^|[\s;&|])[^\s'";&|]{0,200}[\\/](?=(?:kafka|zookeeper)-[\w-]+\.bat)/g;
const ECHOED = /(\becho(?: +-[en]+){0,2} +)('[^']*'|"(?:\\.|[^"\\])*")/gs;
const TYPOGRAPHIC_DASH = /[‐‑‒–—―−－]/;

/** Each alternative is one kind of token. An opening quote that none of them closes is `stray`. */
const TOKEN = new RegExp(
  [
    /(?<end>\n|;|&&|&(?=\s|$))/,
    /(?<space>\s|(?<=\s)\\(?=\s)|\\$)/,
    /(?<pipe>\|)/,
    /(?<redirect>[<>`]|\$\()/,
    /\$'(?<escapes>[^']*)'/,
    /'(?<single>[^']*)'/,
    /"(?<double>(?:\\.|[^"\\])*)"/,
    /[‘’](?<curlySingle>[^‘’']*)[‘’']/,
    /[“”„](?<curlyDouble>[^“”"]*)[“”"]/,
    /\\(?<escaped>.)/,
    /(?<stray>['"‘’“”„])/,
    /(?<plain>.)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsu',
);

/** Reads what people paste from tutorials as a shell would, though none is run and nothing is expanded. */
export function splitCommands(pasted: string): Invocation[] {
  const invocations: Invocation[] = [];
  let input: string | undefined;
  for (const { words, isPiped } of tokenize(tidied(pasted))) {
    if (isPiped) input = echoed(words);
    else if (words.length > 0) {
      invocations.push({ words, input });
      input = undefined;
    }
  }
  return invocations;
}

/** Takes away what a page or a console put around the commands. What an echo quotes is a record, and stays. */
function tidied(pasted: string): string {
  const records: string[] = [];
  return pasted
    .replace(/\r\n?/g, '\n')
    .replace(ECHOED, (_, echo: string, quoted: string) => `${echo}\uE000${records.push(quoted) - 1}\uE000`)
    .replace(INVISIBLE, '')
    .replace(CONTINUATION, ' ')
    .replace(PROMPT, '')
    .replace(/^[^\S\n]*#(?![^\S\n]*\S*kafka-[\w.-]+ +[-–—]).*/gm, '')
    .replace(/^[^\S\n]*#/gm, '')
    .replace(FOLDER, '$1')
    .replace(/\uE000(\d+)\uE000/g, (mark, index: string) => records[Number(index)] ?? mark);
}

function* tokenize(text: string): Iterable<{ words: string[]; isPiped: boolean }> {
  let words: string[] = [];
  let word: string | undefined;
  let isComment = false;
  /** The word began outside quotes and is not echoed, so it can be a flag with mistaken dashes. */
  let isBare = false;
  for (const { groups = {} } of `${text}\n`.matchAll(TOKEN)) {
    const { end, space, pipe, redirect, stray, plain } = groups;
    isComment = end !== '\n' && (isComment || (word === undefined && plain === '#'));
    if (isComment) continue;
    if (stray) throw new TerminalError(`The quote ${stray} is never closed.`);
    if (redirect)
      throw new TerminalError(
        `${redirect} needs a shell, and this terminal runs none. Type or paste input into the running tool, and fill in any <placeholder>.`,
      );
    if (!(end ?? space ?? pipe)) {
      if (word === undefined) isBare = plain !== undefined && words[0] !== 'echo';
      word = (word ?? '') + textOf(groups, isBare && /^(-[^=]{0,60})?$/.test(word ?? ''));
      continue;
    }
    if (word !== undefined) words.push(isBare ? word.replace(/^-+(?=[a-zA-Z]{2})/, '--') : word);
    word = undefined;
    if (space) continue;
    yield { words, isPiped: pipe !== undefined };
    words = [];
  }
}

function textOf(groups: Record<string, string | undefined>, isInFlagName: boolean): string {
  const { plain, double, escapes, single, curlySingle, curlyDouble, escaped } = groups;
  // A word processor turns dashes into others. Only in a flag's name are they surely meant as hyphens.
  if (plain !== undefined) return isInFlagName && TYPOGRAPHIC_DASH.test(plain) ? '-' : plain;
  if (double !== undefined) return double.replace(/\\(["\\$`])/g, '$1');
  if (escapes !== undefined) return unescaped(escapes);
  return single ?? curlySingle ?? curlyDouble ?? escaped ?? '';
}

const unescaped = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');

function echoed([program, ...words]: readonly string[]): string {
  if (program !== 'echo')
    throw new TerminalError('A pipe needs a shell. Here only echo can be piped into a tool.');
  let flags = '';
  while (/^-[en]+$/.test(words[0] ?? '')) flags += words.shift();
  const text = flags.includes('e') ? unescaped(words.join(' ')) : words.join(' ');
  return flags.includes('n') ? text : `${text}\n`;
}
