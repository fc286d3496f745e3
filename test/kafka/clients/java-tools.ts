import { runTool, type ToolOptions } from '../support/jars.ts';

const MAIN_CLASSES = {
  topics: 'TopicCommand',
  configs: 'ConfigCommand',
  'consumer-groups': 'consumer.group.ConsumerGroupCommand',
  'console-producer': 'ConsoleProducer',
  'console-consumer': 'consumer.ConsoleConsumer',
};

/** Runs Kafka's own tool of that name. */
export function javaTool([tool, ...args]: string[], options?: ToolOptions) {
  return runTool(`org.apache.kafka.tools.${MAIN_CLASSES[tool]}`, args, options);
}
