import { failureOf } from '../../../shared/outcome.ts';
import { runWindow } from './window.ts';

/** Opens the app in its window or, failing that, serves it to a browser. */
export async function openApp(dataDir: string): Promise<void> {
  const obstacle = await runWindow(dataDir);
  if (obstacle === undefined) return;
  console.error(`Cannot open the window: ${obstacle}. Serving the browser version instead.`);
  const { host } = await import('../support/hosting.ts');
  await host({
    dataDir,
    ui: true,
    async open(workbench) {
      // The page shows the form for an empty folder, and offers to try again after a failure.
      if (workbench.holdsCluster)
        await workbench.clusters.resume().catch((error: unknown) => console.error(failureOf(error).message));
    },
  });
}
