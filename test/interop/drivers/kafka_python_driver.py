import logging
import sys

from kafka import KafkaConsumer, KafkaProducer

action, bootstrap, topic, option = sys.argv[1:]
common = {"bootstrap_servers": bootstrap.split(","), "reconnect_backoff_max_ms": 500}
logging.basicConfig(level=logging.WARNING)


def consume():
    consumer = KafkaConsumer(
        topic,
        group_id=topic,
        auto_offset_reset="earliest",
        isolation_level="read_committed",
        auto_commit_interval_ms=200,
        heartbeat_interval_ms=500,
        **common,
    )
    for message in consumer:
        print(f"{message.key.decode()}:{message.value.decode()}", flush=True)


def produce():
    transactional = action != "produce"
    producer = KafkaProducer(
        acks="all",
        compression_type=None if option == "none" else option,
        transactional_id=topic if transactional else None,
        **common,
    )
    if transactional:
        producer.init_transactions()
        producer.begin_transaction()
    records = (line.rstrip(b"\n").split(b":") for line in sys.stdin.buffer)
    for sent in [producer.send(topic, value, key) for key, value in records]:
        sent.get()
    if action == "commit":
        producer.commit_transaction()
    elif action == "abort":
        producer.abort_transaction()
    producer.close()


consume() if action == "consume" else produce()
