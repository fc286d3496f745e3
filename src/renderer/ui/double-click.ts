/**
 * The first click of a double click can put another button under the pointer: Kill becomes Start, or a dialog
 * closes. The second was not meant for that one.
 */
export function ignoreStrayDoubleClicks(): void {
  let last: { button: Element | null; text: string | undefined } | undefined;

  function onClick(event: MouseEvent): void {
    // A form's Enter key and a label click on the user's behalf, with a detail of 0.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const button = event.target.closest('button');
    const text = button?.textContent;
    if (button && event.detail > 1 && (button !== last?.button || text !== last.text)) {
      event.preventDefault();
      event.stopPropagation();
    }
    last = { button, text };
  }

  addEventListener('click', onClick, { capture: true });
}
