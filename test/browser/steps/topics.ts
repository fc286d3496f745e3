import type { App } from '../app.ts';

/** What tests of any screen do with topics. */
export const topicSteps = (app: App) => ({
  async createTopic(name: string, partitions: number, replicas: number) {
    await app.go('Topics');
    await app.click('New topic');
    await app.fill({ Name: name, Partitions: partitions, 'Replication factor': replicas });
    await app.submit('Create topic');
  },

  async openTopic(name: string, view = 'Partitions') {
    await app.go('Topics');
    await app.find('link', name, app.find('table', 'Topics')).click();
    await app.find('link', view).click();
  },
});
