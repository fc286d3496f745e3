package main

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"drivers/driver"
	"github.com/IBM/sarama"
)

type printer struct{}

func (printer) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (printer) Cleanup(sarama.ConsumerGroupSession) error { return nil }
func (printer) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		fmt.Printf("%s:%s\n", message.Key, message.Value)
		session.MarkMessage(message, "")
	}
	return nil
}

func consume(config *sarama.Config) {
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	config.Consumer.Offsets.AutoCommit.Interval = 200 * time.Millisecond
	config.Consumer.IsolationLevel = sarama.ReadCommitted
	config.Consumer.Retry.Backoff = 200 * time.Millisecond
	config.Consumer.Group.Heartbeat.Interval = 500 * time.Millisecond
	config.Consumer.Group.Rebalance.Retry.Backoff = 200 * time.Millisecond
	group, err := sarama.NewConsumerGroup(driver.Brokers, driver.Topic, config)
	driver.Check(err)
	for {
		if err := group.Consume(context.Background(), []string{driver.Topic}, printer{}); err != nil {
			log.Print(err)
			time.Sleep(200 * time.Millisecond)
		}
	}
}

func produce(config *sarama.Config) {
	transactional := driver.Action != "produce"
	driver.Check(config.Producer.Compression.UnmarshalText([]byte(driver.Option)))
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Producer.Retry.Max = 200
	config.Producer.Return.Successes = true
	if transactional {
		config.Producer.Transaction.ID = driver.Topic
		config.Producer.Idempotent = true
		config.Net.MaxOpenRequests = 1
	}
	producer, err := sarama.NewAsyncProducer(driver.Brokers, config)
	driver.Check(err)
	if transactional {
		driver.Check(producer.BeginTxn())
	}

	var unacknowledged sync.WaitGroup
	go func() { log.Fatal(<-producer.Errors()) }()
	go func() {
		for range producer.Successes() {
			unacknowledged.Done()
		}
	}()
	driver.EachRecord(func(key, value []byte) {
		unacknowledged.Add(1)
		producer.Input() <- &sarama.ProducerMessage{
			Topic: driver.Topic,
			Key:   sarama.ByteEncoder(key),
			Value: sarama.ByteEncoder(value),
		}
	})
	unacknowledged.Wait()

	switch driver.Action {
	case "commit":
		driver.Check(producer.CommitTxn())
	case "abort":
		driver.Check(producer.AbortTxn())
	}
}

func main() {
	config := sarama.NewConfig()
	if driver.Action == "consume" {
		consume(config)
	} else {
		produce(config)
	}
}
