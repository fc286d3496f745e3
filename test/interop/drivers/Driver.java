import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Uses only what every version of the Java client has. */
public class Driver {
  public static void main(String[] args) throws Exception {
    var settings = new HashMap<String, Object>(Map.of("bootstrap.servers", args[1]));
    if (args[0].equals("consume")) consume(settings, args[2], args[3]);
    else produce(settings, args[0], args[2], args[3]);
  }

  static void consume(Map<String, Object> settings, String topic, String groupProtocol) {
    settings.put("group.id", topic);
    settings.put("auto.offset.reset", "earliest");
    settings.put("isolation.level", "read_committed");
    settings.put("auto.commit.interval.ms", 200);
    if (groupProtocol.equals("classic")) settings.put("heartbeat.interval.ms", 500);
    else settings.put("group.protocol", groupProtocol);
    var out = new PrintStream(System.out, true, UTF_8);
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of(topic));
    while (true) {
      for (var record : consumer.poll(Duration.ofMillis(200))) out.println(record.key() + ":" + record.value());
    }
  }

  static void produce(Map<String, Object> settings, String action, String topic, String codec) throws Exception {
    boolean transactional = !action.equals("produce");
    settings.put("compression.type", codec);
    settings.put("enable.idempotence", true);
    if (transactional) settings.put("transactional.id", topic);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      if (transactional) {
        producer.initTransactions();
        producer.beginTransaction();
      }
      var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      var sends = new ArrayList<Future<?>>();
      for (String line; (line = input.readLine()) != null; ) {
        String[] parts = line.split(":");
        sends.add(producer.send(new ProducerRecord<>(topic, parts[0], parts[1])));
      }
      for (var send : sends) send.get();
      if (action.equals("commit")) producer.commitTransaction();
      if (action.equals("abort")) producer.abortTransaction();
    }
  }
}
