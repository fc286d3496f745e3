import sys

from confluent_kafka import Consumer, Producer

action, bootstrap, topic, option = sys.argv[1:]
common = {"bootstrap.servers": bootstrap, "reconnect.backoff.max.ms": 500}


def consume():
    settings = {
        "group.id": topic,
        "group.protocol": option,
        "auto.offset.reset": "earliest",
        "auto.commit.interval.ms": 200,
    }
    if option == "classic":
        settings |= {"heartbeat.interval.ms": 500, "partition.assignment.strategy": "cooperative-sticky"}
    consumer = Consumer(common | settings)
    consumer.subscribe([topic])
    while True:
        message = consumer.poll()
        if message.error():
            print(message.error(), file=sys.stderr)
        else:
            print(f"{message.key().decode()}:{message.value().decode()}", flush=True)


def produce():
    transactional = action != "produce"
    settings = {"compression.type": option, "enable.idempotence": True}
    producer = Producer(common | settings | ({"transactional.id": topic} if transactional else {}))
    if transactional:
        producer.init_transactions()
        producer.begin_transaction()
    errors = []
    for line in sys.stdin:
        key, value = line.rstrip("\n").split(":")
        producer.produce(topic, value, key, on_delivery=lambda error, _: errors.append(error))
    producer.flush()
    if any(errors):
        sys.exit(str(next(filter(None, errors))))
    if action == "commit":
        producer.commit_transaction()
    elif action == "abort":
        producer.abort_transaction()


consume() if action == "consume" else produce()
