import { FILE_KINDS, type FileKind } from '../../shared/file-kinds.ts';

/** The desktop app saves under the endings that it opens on a double click. */
export function fileNameFor(kind: FileKind, stem: string): string {
  return `${stem}.${FILE_KINDS[kind][window.brokerlab ? 'ending' : 'plainEnding']}`;
}

/** The browser, or the desktop's save dialog, decides where it goes. */
export function saveAs(name: string, href: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  saveAs(name, href);
  URL.revokeObjectURL(href);
}
