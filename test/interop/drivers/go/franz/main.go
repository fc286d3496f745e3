package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"drivers/driver"
	"github.com/twmb/franz-go/pkg/kgo"
)

var codecs = map[string]kgo.CompressionCodec{
	"none":   kgo.NoCompression(),
	"gzip":   kgo.GzipCompression(),
	"snappy": kgo.SnappyCompression(),
	"lz4":    kgo.Lz4Compression(),
	"zstd":   kgo.ZstdCompression(),
}

func connect(options ...kgo.Opt) *kgo.Client {
	options = append(options, kgo.SeedBrokers(driver.Brokers...), kgo.MetadataMinAge(200*time.Millisecond))
	client, err := kgo.NewClient(options...)
	driver.Check(err)
	return client
}

func consume() {
	client := connect(
		kgo.ConsumerGroup(driver.Topic),
		kgo.ConsumeTopics(driver.Topic),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.FetchMaxWait(500*time.Millisecond),
		kgo.HeartbeatInterval(500*time.Millisecond),
		kgo.AutoCommitInterval(200*time.Millisecond),
	)
	for {
		fetches := client.PollFetches(context.Background())
		fetches.EachError(func(_ string, _ int32, err error) { log.Print(err) })
		fetches.EachRecord(func(record *kgo.Record) { fmt.Printf("%s:%s\n", record.Key, record.Value) })
	}
}

func produce() {
	ctx := context.Background()
	transactional := driver.Action != "produce"
	options := []kgo.Opt{kgo.DefaultProduceTopic(driver.Topic), kgo.ProducerBatchCompression(codecs[driver.Option])}
	if transactional {
		options = append(options, kgo.TransactionalID(driver.Topic))
	}
	client := connect(options...)
	if transactional {
		driver.Check(client.BeginTransaction())
	}
	driver.EachRecord(func(key, value []byte) {
		client.Produce(ctx, kgo.KeySliceRecord(key, value), func(_ *kgo.Record, err error) { driver.Check(err) })
	})
	driver.Check(client.Flush(ctx))
	if transactional {
		driver.Check(client.EndTransaction(ctx, driver.Action == "commit"))
	}
}

func main() {
	if driver.Action == "consume" {
		consume()
	} else {
		produce()
	}
}
