/** What both clusters run with, so that no case waits long for a timer. */
export const SHORT_TIMERS = {
  'broker.heartbeat.interval.ms': '300',
  'broker.session.timeout.ms': '4500',
  'replica.fetch.wait.max.ms': '300',
  'replica.fetch.backoff.ms': '100',
  // Leadership moves only when a case moves it.
  'auto.leader.rebalance.enable': 'false',

  'log.initial.task.delay.ms': '0',
  'log.retention.check.interval.ms': '300',
  'log.cleaner.backoff.ms': '300',

  'offsets.topic.num.partitions': '7',
  'group.min.session.timeout.ms': '500',
  'group.consumer.session.timeout.ms': '6000',
  'group.consumer.min.session.timeout.ms': '6000',
  'group.consumer.heartbeat.interval.ms': '500',
  'group.consumer.min.heartbeat.interval.ms': '500',
  'group.consumer.assignment.interval.ms': '0',

  'transaction.state.log.num.partitions': '5',
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': '300',
};
