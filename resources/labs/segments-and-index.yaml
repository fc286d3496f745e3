# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: storage
order: 10
title:
  en: Finding one record on the disk
  zh: 在磁盘上找到一条消息
summary:
  en: A partition is a folder of segments, and a sparse index leads to any offset.
  zh: 分区是一个装满日志段的目录，稀疏索引可以通向任何偏移量。

topics:
  readings:
    replicas: [[0, 1, 2]]
    settings: { segment.bytes: 4096, index.interval.bytes: 600 }
producers:
  meter:

measures:
  files:
    is: segments('readings')
  walk:
    is: "query('walkToOffset', { topic: 'readings', partition: 0, offset: 42 })"

intro:
  en: |
    A **meter** writes readings to one partition. On each broker that partition is a folder, `readings-0`.

    To fit on a screen, this topic has `segment.bytes={{ topic('readings').overrides['segment.bytes'] }}` and
    `index.interval.bytes={{ topic('readings').overrides['index.interval.bytes'] }}`. Kafka's defaults are 1 GiB and
    4 KiB, and it allows no segment size below 1 MiB.
  zh: |
    电表 **meter** 把读数写入一个分区。在每个 Broker 上，这个分区就是一个目录：`readings-0`。

    为了能在一屏内看清，这个主题设置了 `segment.bytes={{ topic('readings').overrides['segment.bytes'] }}` 和 `index.interval.bytes={{ topic('readings').overrides['index.interval.bytes'] }}`。Kafka 的默认值是 1 GiB 和 4 KiB，而且不允许日志段小于 1 MiB。

steps:
  - title: { en: The log rolls, zh: 日志滚动 }
    say:
      en: The meter sends sixty readings. Only the newest file, the **active segment**, is ever appended to.
      zh: meter 发送六十条读数。只有最新的文件，即**活跃日志段**，才会被追加写入。
    show: files
    focus: readings
    do:
      - producer.send: { name: meter, record: { value: switched on } }
      - producer.start:
          name: meter
          stream: { count: 59, recordsPerSecond: 12, value: 'reading {{n}} {{pad:100}}' }
      - until: producer('meter').acknowledged == 60
    check:
      - files.length == 3 && files.every(s => s.sizeBytes <= 4096)
      - files.every(s => s.name.endsWith('0' + s.startOffset))
    explain:
      en: |
        Whenever a batch would not fit, the broker began a new segment. There are {{ files.length }}, each named
        after its first offset: {{ files.startOffset }}.
      zh: 每当一个批次放不下，Broker 就新开一个日志段。现在共有 {{ files.length }} 个，各以自己的起始偏移量命名：{{ files.startOffset }}。

  - title: { en: Inside a segment, zh: 日志段的内部 }
    say:
      en: |
        Kafka's own tool prints a segment, a line for each batch. Compare `baseOffset` with `position`, further
        along the line.
      zh: Kafka 自带的工具可以打印日志段，每个批次一行。请对比 `baseOffset` 和同一行靠后的 `position`。
    show: terminal
    do:
      - terminal.run:
          line: "='kafka-dump-log.sh --files readings-0/' + files[1].name + '.log'"
    check:
      - terminal.exitCode == 0
      - terminal.output.includes('baseOffset:' + ' ' + files[1].startOffset) && terminal.output.includes('position:' + ' 0 ')
    explain:
      en: |
        Offset {{ files[1].startOffset }} lies at the very start of its file. An offset is a record's number, not a
        byte position. Records differ in size, so something has to map one to the other.
      zh: 偏移量 {{ files[1].startOffset }} 位于所在文件的最开头。偏移量是消息的编号，不是文件位置：消息大小不一，所以需要有东西把两者对应起来。

  - title: { en: Find offset 42, zh: 查找偏移量 42 }
    say:
      en: |
        That is the job of the `.index` file beside each segment. Afterwards, type 42 into **Find an offset** to
        follow the search.
      zh: 这就是每个日志段旁边的 `.index` 文件的用途。之后在这个页面上查找偏移量 42，就能看到查找的全过程。
    show: files
    focus: readings
    predict:
      ask: { en: How does the broker find the record?, zh: Broker 怎样找到这条消息？ }
      options:
        - say: { en: The index has an entry for every offset., zh: 索引里每个偏移量都有一项。 }
          when: walk.segment.offsetEntries == walk.segment.endOffset - walk.segment.startOffset
        - say: { en: It reads the segment from its start., zh: 从日志段的开头一直读下去。 }
          when: walk.entry == null
        - say:
            en: The index gets it close, and it reads on from there.
            zh: 先靠索引跳到附近，再往后读。
          when: walk.entry != null && walk.scannedCount > 1
    do:
      - wait: 1s
    check:
      - walk.entry.offset < 42 && walk.scannedCount <= 5
      - walk.scanned.at(-1).lastOffset == 42
    explain:
      en: |
        A binary search of the file names picks segment {{ walk.segment.startOffset }}. Its index has only
        {{ walk.segment.offsetEntries }} entries for {{ walk.segment.endOffset - walk.segment.startOffset }}
        records, and a second binary search finds the last at or below 42: offset {{ walk.entry.offset }}, at byte
        {{ walk.entry.value }}. From there the broker reads {{ walk.scannedCount }} batch headers.
      zh: |
        先对文件名做二分查找，选中日志段 {{ walk.segment.startOffset }}。它有 {{ walk.segment.endOffset - walk.segment.startOffset }} 条消息，索引却只有 {{ walk.segment.offsetEntries }} 项；再做一次二分查找，得到不大于 42 的最后一项：偏移量 {{ walk.entry.offset }}，位于第 {{ walk.entry.value }} 字节。Broker 从那里开始，读了 {{ walk.scannedCount }} 个批次头。

explain:
  en: |
    Two binary searches and a short scan reach any record, however long the log is. The index is **sparse**, so it
    stays small enough to keep in memory.

    In production, leave `index.interval.bytes` alone. The segment size matters more, since retention and compaction
    both work a segment at a time.
  zh: |
    无论日志多长，两次二分查找加一小段扫描就能找到任何消息。索引是**稀疏**的，所以小到可以常驻内存。

    在生产环境中，`index.interval.bytes` 保持默认即可。更值得关心的是日志段的大小，因为保留和压实都以日志段为单位。
