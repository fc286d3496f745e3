import type { App } from '../app.ts';

/** What tests of any screen do with producers. */
export const producerSteps = (app: App) => ({
  async createProducer(topic: string) {
    await app.openTopic(topic);
    await app.click('Produce');
    await app.submit('Create producer');
  },

  async send(key: string, value: string) {
    await app.fill({ Key: key, Value: value }, app.find('region', 'Send'));
    await app.click('Send');
  },

  /** Streams `record 1`, `record 2` and so on from a new producer, and waits for their acknowledgements. */
  async stream(count: number) {
    await app.pick('What to send', 'Stream');
    await app.fill({ 'Records a second': 1000, 'Stop after': count }, app.page);
    await app.click('Start stream');
    await app.find('group', 'Acknowledged').getByText(String(count), { exact: true }).waitFor();
  },

  openStage: (stage: string) => app.find('tab', new RegExp(`^${stage}`)).click(),

  async typeCode(code: string, slot = 'Partitioner') {
    await app.find('textbox', `${slot} code`).click();
    await app.page.keyboard.press('ControlOrMeta+a');
    await app.page.keyboard.insertText(code);
  },
});
