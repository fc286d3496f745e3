import type { Language } from '../words.ts';

/** Text that is HTML already. All other text is escaped where it joins some. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  return String(content).replace(/[&<>"]/g, (sign) => `&${ENTITIES[sign]};`);
}

export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(''));
}

const BASE_STYLE = `:root{color-scheme:light dark}
body{font:15px/1.5 system-ui,sans-serif;margin:2rem auto;padding:0 1rem}
td,th{padding:.2rem 1rem .2rem 0;text-align:left;vertical-align:top;overflow-wrap:anywhere}
th{white-space:nowrap;font-weight:500}p{margin:.3rem 0}code{font-size:.9em}
@media print{:root{color-scheme:light}body{margin:0 auto}}`;

/** A page that needs nothing else. Its policy lets it run nothing, and ask for nothing. */
export function wholePage(title: string, language: Language, style: string, body: Content): string {
  return markup`<!doctype html><html lang="${language === 'zh' ? 'zh-Hans' : 'en'}"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${title}</title><style>${new Markup(BASE_STYLE + style)}</style>
<main><h1>${title}</h1>${body}</main></html>\n`.source;
}

export function table(columns: readonly string[], rows: readonly Markup[]): Markup {
  return markup`<table><thead><tr>${columns.map((name) => markup`<th>${name}`)}<tbody>${rows}</table>`;
}
