# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 40
title:
  en: The caller with no number
  zh: 没有号码的来电
summary:
  en: A custom partitioner routes calls by phone prefix, and throws on a record with no key.
  zh: 自定义分区器按手机号段路由，却在无键消息上抛出异常。

topics:
  calls: { partitions: 3 }
producers:
  exchange:
    partitioner: |
      function partition(topic: string, key: string | null, value, cluster: Cluster) {
        const phone = key.toString();
        if (key === null || cluster.partitionCountForTopic(topic) !== 3) return 0;
        if (phone.startsWith('135')) return 0;
        if (phone.startsWith('138')) return 1;
        if (phone.startsWith('130')) return 2;
        return 0;
      }

measures:
  recorded:
    say: { en: Calls recorded, zh: 已记录的通话 }
    is: records('calls').length
  partitionsByPrefix:
    say: { en: 'Partitions of 135, 138 and 130', zh: 135、138、130 所在的分区 }
    is: "['135', '138', '130'].map(prefix => records('calls').filter(r => (r.key ?? '').startsWith(prefix)).partition.unique())"
  distinct:
    say: { en: Different calls recorded, zh: 已记录的不同通话 }
    is: records('calls').value.unique().length

intro:
  en: |
    A telephone **exchange** records calls, keyed by the caller's number. Each prefix has its own billing team, so
    135 must go to partition 0, 138 to 1, and 130 to 2.

    A hash cannot promise which partition a key gets, so the exchange has a **custom partitioner**, taken from a
    tutorial. Read its code on the producer's screen.
  zh: |
    电话交换机 **exchange** 记录每次通话，以主叫号码为键。每个号段有各自的计费团队，所以 135 必须进入分区 0，138 进入分区 1，130 进入分区 2。

    哈希无法指定某个键进入哪个分区，因此 exchange 使用了从教程里抄来的**自定义分区器**。可以在生产者页面阅读它的代码。

steps:
  - title: { en: Three prefixes, zh: 三个号段 }
    say:
      en: Six calls come in. The partitioner runs inside the producer, once for each record.
      zh: 来了六次通话。分区器在生产者内部运行，每条消息调用一次。
    show: producers
    focus: exchange
    do:
      - producer.start:
          name: exchange
          stream:
            {
              count: 6,
              recordsPerSecond: 2,
              key: '{{cycle:135|138|130}}0000{{seq:1001}}',
              value: 'call {{n}}',
            }
      - until: producer('exchange').acknowledged == 6
    check: partitionsByPrefix == [[0], [1], [2]]
    explain: { en: Each prefix went to its own partition., zh: 每个号段都进入了自己的分区。 }

  - title: { en: Another prefix, zh: 别的号段 }
    say:
      en: A call comes from a 186 number, which no rule names.
      zh: 一个 186 号码打来电话，规则里没有这个号段。
    show: records
    focus: calls
    do:
      - producer.send: { name: exchange, record: { key: '18600001007', value: call 7 } }
        as: other
      - wait: 1s
    check: other.partition == 0
    explain:
      en: |
        It fell through to partition {{ other.partition }}, as every other prefix will. Kafka does nothing to
        balance what your code decides.
      zh: 它落到了分区 {{ other.partition }}，其他所有号段也都会如此。你的代码怎么决定，Kafka 就怎么执行，不会再做任何均衡。

  - title: { en: A withheld number, zh: 隐藏号码 }
    say:
      en: The next caller withholds their number, so the record has no key.
      zh: 下一位主叫隐藏了号码，所以这条消息没有键。
    show: producers
    focus: exchange
    predict:
      ask:
        en: The code has a test for `key === null`. What becomes of this record?
        zh: 代码里有 `key === null` 的判断。这条消息会怎样？
      options:
        - say: { en: 'It goes to partition 0, as that test says.', zh: 按那个判断，进入分区 0。 }
          when: withheld.error == null && withheld.partition == 0
        - say:
            en: The call to send() throws, and nothing is sent.
            zh: send() 抛出异常，什么也没发出去。
          when: withheld.error != null
        - say:
            en: Kafka's own partitioner takes over for keyless records.
            zh: 无键消息改由 Kafka 自带的分区器处理。
          when: withheld.error == null && withheld.partition != 0
      explain:
        en: |
          A custom partitioner gets every record that names no partition. This one uses the key a line before it
          tests it.
        zh: 凡是没有指定分区的消息，都会交给自定义分区器。而这段代码在判空的前一行就用了键。
    do:
      - producer.send: { name: exchange, record: { value: call 8 } }
        mayFail: true
        as: withheld
      - wait: 1s
    check: withheld.error != null && recorded == 7 && producer('exchange').retries == 0
    explain:
      en: |
        The topic has {{ recorded }} calls, and this one is not among them. It never reached a batch, so there was
        nothing to retry.
      zh: 主题里有 {{ recorded }} 次通话，这一次不在其中。它根本没进入批次，所以也无从重试。

explain:
  en: |
    A partitioner runs on the thread that calls `send()`, and its exceptions come straight out of that call. In Java
    this one is a `NullPointerException`.
  zh: 分区器运行在调用 `send()` 的线程上，它的异常会直接从这个调用抛出。在 Java 中，这里抛出的是 `NullPointerException`。

goals:
  - say: { en: Every call is recorded, zh: 每次通话都有记录 }
    check: distinct == 8
  - say:
      en: 135, 138 and 130 go to partitions 0, 1 and 2
      zh: 135、138、130 分别进入分区 0、1、2
    check: partitionsByPrefix == [[0], [1], [2]]

hints:
  - en: Which line of the partitioner is the first to use the key?
    zh: 分区器的哪一行最先用到了键？

solution:
  say:
    en: |
      With the test first, all {{ recorded }} calls are recorded. In production, try a partitioner on a null key, an
      unknown key and another partition count, and give the same one to every producer of the topic. Write one only
      to choose *which* partition: hashing copes with any number of keys.
    zh: 先判空之后，{{ recorded }} 次通话全部有了记录。在生产环境中，请用空键、未知的键和不同的分区数测试分区器，并让主题的所有生产者使用同一个。只有需要指定*哪个*分区时才自己写：键再多，哈希也应付得了。
  change:
    producers:
      exchange:
        partitioner: |
          function partition(topic: string, key: string | null, value, cluster: Cluster) {
            if (key === null || cluster.partitionCountForTopic(topic) !== 3) return 0;
            if (key.startsWith('138')) return 1;
            if (key.startsWith('130')) return 2;
            return 0;
          }
  others:
    - producers:
        exchange:
          interceptors: ["function onSend(record) { return { ...record, key: record.key ?? 'withheld' }; }"]
  wrong:
    - producers: { exchange: { partitioner: null } }
    - producers: { exchange: { partitioner: 'function partition(topic) { return 0; }' } }
    - producers: { exchange: { settings: { retries: 10 } } }
