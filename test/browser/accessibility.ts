import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** Axe goes in through the debugging protocol, which the page's content security policy does not govern. */
export async function accessibilityFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  // Preloading would fetch the style sheets again, for rules that are off anyway.
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ preload: false, resultTypes: ["violations"] })',
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ html, failureSummary }) => `axe ${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
}
