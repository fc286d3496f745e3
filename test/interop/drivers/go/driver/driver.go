// Package driver holds what the two Go drivers share.
package driver

import (
	"bufio"
	"log"
	"os"
	"strings"
)

var (
	Action  = os.Args[1]
	Brokers = strings.Split(os.Args[2], ",")
	Topic   = os.Args[3]
	Option  = os.Args[4]
)

func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// EachRecord reads the key:value lines of standard input.
func EachRecord(send func(key, value []byte)) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		key, value, _ := strings.Cut(lines.Text(), ":")
		send([]byte(key), []byte(value))
	}
}
