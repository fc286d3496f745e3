import { brokerlab, serve } from '../../test/support/serve.ts';
import type { Studio } from './support/studio.ts';

export async function realCluster({ app, shoot }: Studio) {
  await using real = await serve({ settings: { 'group.initial.rebalance.delay.ms': 0 } });
  const orders = ['--bootstrap-server', real.bootstrap, '--topic', 'orders'];
  await real.cli('topics', ...orders, '--create', '--partitions', 3);
  await brokerlab(['console-producer', ...orders], { input: 'placed\npaid\nshipped\nreturned\n' });
  await real.cli(
    'console-consumer',
    ...orders,
    '--group',
    'billing',
    '--from-beginning',
    '--max-messages',
    1,
  );

  await app.find('button', /^Clusters/).click();
  await app.find('menuitem', 'Connect to a real cluster…').click();
  await app.fill({
    Name: 'staging',
    'Bootstrap servers': real.bootstrap,
    Authentication: 'SASL SCRAM-SHA-512',
  });
  await app.find('checkbox', 'Use TLS').check();
  await app.fill({ 'User name': 'alice', Password: 'secret' });
  await app.click('Test', app.dialog);
  await app.find('alert').waitFor();
  await shoot('connection-dialog');
  await app.find('checkbox', 'Use TLS').uncheck();
  await app.fill({ Authentication: 'None' });
  await app.submit('Save and connect');
  await app.find('link', 'orders').click();
  await shoot('connection-topic');
  await app.click('Unlock');
  await app.submit('Unlock');
  await app.go('Consumers');
  await shoot('connection-group');
}
