/** Each is already a string literal, or a list of them. */
interface Literals {
  servers: string;
  list: string;
  topic: string;
  group: string;
}

type Programs = Record<'produce' | 'consume', (literals: Literals) => string>;

export const JAVA: Programs = {
  produce: ({ servers, topic }) => `import java.util.Properties;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

public class Produce {
  public static void main(String[] args) throws Exception {
    var settings = new Properties();
    settings.put("bootstrap.servers", ${servers});
    settings.put("acks", "all");
    settings.put("enable.idempotence", "true");
    var text = new StringSerializer();
    try (var producer = new KafkaProducer<>(settings, text, text)) {
      var sent = producer.send(new ProducerRecord<>(${topic}, "key", "hello")).get();
      System.out.println("partition " + sent.partition() + ", offset " + sent.offset());
    }
  }
}
`,
  consume: ({ servers, topic, group }) => `import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.serialization.StringDeserializer;

public class Consume {
  public static void main(String[] args) {
    var settings = new Properties();
    settings.put("bootstrap.servers", ${servers});
    settings.put("group.id", ${group});
    settings.put("auto.offset.reset", "earliest");
    settings.put("isolation.level", "read_committed");
    settings.put("enable.auto.commit", "false");
    var text = new StringDeserializer();
    try (var consumer = new KafkaConsumer<>(settings, text, text)) {
      consumer.subscribe(List.of(${topic}));
      while (true) {
        var records = consumer.poll(Duration.ofSeconds(1));
        for (var record : records) System.out.println(record.key() + ": " + record.value());
        if (!records.isEmpty()) consumer.commitSync();
      }
    }
  }
}
`,
};

export const PYTHON: Programs = {
  produce: ({ servers, topic }) => `from confluent_kafka import KafkaException, Producer

producer = Producer({
    "bootstrap.servers": ${servers},
    "acks": "all",
    "enable.idempotence": True,
    "partitioner": "murmur2_random",
})


def report(error, sent):
    if error:
        raise KafkaException(error)
    print(f"partition {sent.partition()}, offset {sent.offset()}")


producer.produce(${topic}, key="key", value="hello", on_delivery=report)
producer.flush()
`,
  consume: ({ servers, topic, group }) => `from confluent_kafka import Consumer, KafkaException

consumer = Consumer({
    "bootstrap.servers": ${servers},
    "group.id": ${group},
    "auto.offset.reset": "earliest",
    "isolation.level": "read_committed",
    "enable.auto.offset.store": False,
})
consumer.subscribe([${topic}])
try:
    while True:
        record = consumer.poll(1)
        if record is None:
            continue
        if record.error():
            raise KafkaException(record.error())
        print(f"{record.key()}: {record.value()}", flush=True)
        consumer.store_offsets(record)
finally:
    consumer.close()
`,
};

export const GO: Programs = {
  produce: ({ list, topic }) => `package main

import (
	"context"
	"fmt"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(${list}),
		kgo.RequiredAcks(kgo.AllISRAcks()),
	)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	record := &kgo.Record{Topic: ${topic}, Key: []byte("key"), Value: []byte("hello")}
	if err := client.ProduceSync(context.Background(), record).FirstErr(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("partition %d, offset %d\\n", record.Partition, record.Offset)
}
`,
  consume: ({ list, topic, group }) => `package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	client, err := kgo.NewClient(
		kgo.SeedBrokers(${list}),
		kgo.ConsumerGroup(${group}),
		kgo.ConsumeTopics(${topic}),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.DisableAutoCommit(),
	)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for ctx.Err() == nil {
		fetches := client.PollFetches(ctx)
		fetches.EachError(func(_ string, _ int32, err error) { log.Print(err) })
		fetches.EachRecord(func(record *kgo.Record) { fmt.Printf("%s: %s\\n", record.Key, record.Value) })
		if err := client.CommitUncommittedOffsets(context.Background()); err != nil {
			log.Print(err)
		}
	}
}
`,
};

export const NODE: Programs = {
  produce: ({ list, topic }) => `import kafkajs from "kafkajs";

const kafka = new kafkajs.Kafka({ brokers: [${list}] });
const producer = kafka.producer({
  idempotent: true,
  maxInFlightRequests: 1,
  createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
});
await producer.connect();
try {
  const [sent] = await producer.send({ topic: ${topic}, acks: -1, messages: [{ key: "key", value: "hello" }] });
  console.log(\`partition \${sent.partition}, offset \${sent.baseOffset}\`);
} finally {
  await producer.disconnect();
}
`,
  consume: ({ list, topic, group }) => `import kafkajs from "kafkajs";

const kafka = new kafkajs.Kafka({ brokers: [${list}] });
const consumer = kafka.consumer({ groupId: ${group}, readUncommitted: false });
process.once("SIGINT", () => consumer.disconnect());
await consumer.connect();
await consumer.subscribe({ topics: [${topic}], fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message }) => console.log(\`\${message.key}: \${message.value}\`),
});
`,
};
