import { startProgram } from '../../test/labs/challenger.ts';
import type { Studio } from './support/studio.ts';

export async function challenge({ app, shoot }: Studio) {
  await app.go('Labs');
  await app.find('button', /^A producer that loses nothing/).click();
  await app.page.getByText('Node', { exact: true }).click();
  await shoot('challenge-task');
  const code = await app.find('group', 'The Node program').innerText();
  let tidy = () => {};
  startProgram({ onTestFinished: (end) => (tidy = end) }, [process.execPath], 'orders.mjs', code);
  await app.find('button', 'Try again').waitFor({ timeout: 60_000 });
  tidy();
  await shoot('challenge-failed');
  await app.find('tab', 'Hints').click();
  await app.click('Show hint 1 of 2');
  await app.click('Show the solution');
  await shoot('challenge-solution');
}
