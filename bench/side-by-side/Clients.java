import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Runs one of Kafka's tools for each line of input, so that every run finds the client's JVM warm. */
public class Clients {
  public static void main(String[] ignored) throws Exception {
    var lines = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = lines.readLine()) != null; System.out.println("done")) {
      var words = line.split("\t");
      var args = Arrays.copyOfRange(words, 1, words.length);
      if (words[0].equals("Latency")) latency(args[0], args[1], Integer.parseInt(args[2]), Integer.parseInt(args[3]));
      else Class.forName("org.apache.kafka.tools." + words[0]).getMethod("main", String[].class).invoke(null, (Object) args);
    }
  }

  /**
   * From send() until poll() returns the record. Kafka's EndToEndLatency has no rate, and rounds to milliseconds.
   * At rate 0, each record waits for the one before. The first fifth only warms the connections.
   */
  static void latency(String servers, String topic, int count, int perSecond) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", servers, "acks", "all", "linger.ms", "0", "auto.offset.reset", "earliest");
    try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      var partitions = producer.partitionsFor(topic).stream().map(each -> new TopicPartition(topic, each.partition())).toList();
      consumer.assign(partitions);
      consumer.poll(Duration.ofMillis(500));
      var turns = new Semaphore(1);
      var sender = new Thread(() -> {
        long startNs = System.nanoTime();
        for (int n = 0; n < count; n++) {
          if (perSecond == 0) turns.acquireUninterruptibly();
          else LockSupport.parkNanos(startNs + n * 1_000_000_000L / perSecond - System.nanoTime());
          producer.send(new ProducerRecord<>(topic, ByteBuffer.allocate(100).putLong(System.nanoTime()).array()));
        }
      });
      sender.start();
      var latenciesNs = new long[count];
      for (int received = 0; received < count; ) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          latenciesNs[received++] = System.nanoTime() - ByteBuffer.wrap(record.value()).getLong();
          turns.release();
        }
      }
      var measured = Arrays.copyOfRange(latenciesNs, count / 5, count);
      Arrays.sort(measured);
      System.out.println(measured[measured.length / 2] + " " + measured[measured.length * 99 / 100]);
    }
  }
}
