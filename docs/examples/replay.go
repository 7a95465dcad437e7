// A host that loses nothing: exports the item stream on its standard input.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"harness-telemetry/telemetry"
)

// A line is a session, or an event or a mark of the last session. Names match in any letter case.
type line struct {
	Kind, Name string
	Session    struct{ Key, ID, Harness, Title, Cwd, Model, StartedAt string }
	Mark       struct {
		Seq            int64
		TS, Type, Note string
	}
	Event struct {
		Seq, ResultBytes          int64
		TS, Tool, Action, Summary string
		Targets, Outside          []struct{ Path string }
		IsError                   bool
	}
}

func main() {
	options := telemetry.Options{HostVersion: "1.0", Lossless: true}
	flag.StringVar(&options.Config, "config", "harness.toml", "the configuration")
	flag.StringVar(&options.Plugin, "plugin", "", "a plugin other than the installed one")
	flag.Parse()

	exporter, err := telemetry.Open(options)
	if err != nil {
		log.Fatal(err)
	}
	replayErr := replay(exporter, json.NewDecoder(os.Stdin))
	stats, err := exporter.Shutdown()
	for _, signal := range stats.Signals {
		fmt.Printf("%s: %d exported\n", signal.Name, signal.Exported)
	}
	if replayErr != nil || err != nil {
		log.Fatal(errors.Join(replayErr, err))
	}
}

func replay(exporter *telemetry.Exporter, input *json.Decoder) error {
	var session telemetry.Item
	for {
		var next line
		if err := input.Decode(&next); err == io.EOF {
			return drain(exporter)
		} else if err != nil {
			return err
		}
		if next.Kind == "session" {
			session = sessionOf(&next)
		} else if err := send(exporter, itemOf(&next, session)); err != nil {
			return err
		}
	}
}

func sessionOf(next *line) telemetry.Item {
	s := next.Session
	startedAt, _ := time.Parse(time.RFC3339, s.StartedAt) // the zero time is unknown
	return telemetry.Item{Harness: cmp.Or(next.Name, s.Harness), Session: telemetry.Session{
		Key: s.Key, ID: s.ID, Adapter: s.Harness, Title: s.Title, Cwd: s.Cwd, Model: s.Model, StartedAt: startedAt,
	}}
}

func itemOf(next *line, item telemetry.Item) *telemetry.Item {
	switch mark, event := next.Mark, next.Event; next.Kind {
	case "mark":
		item.Kind, item.Seq, item.Timestamp = telemetry.Mark, mark.Seq, mark.TS
		item.Name, item.Text = mark.Type, mark.Note
	case "event":
		item.Kind, item.Seq, item.Timestamp = telemetry.Tool, event.Seq, event.TS
		item.Name, item.Text, item.Action = event.Tool, event.Summary, event.Action
		item.IsError, item.ResultBytes, item.OutsideCount = event.IsError, event.ResultBytes, int64(len(event.Outside))
		for _, target := range event.Targets {
			item.Targets = append(item.Targets, target.Path)
		}
	}
	return &item
}

func send(exporter *telemetry.Exporter, item *telemetry.Item) error {
	for ; ; time.Sleep(time.Millisecond) {
		if outcome, err := exporter.Send(item); outcome != telemetry.Busy {
			return err
		}
	}
}

// Shutdown gives up after shutdown_timeout, so wait first until nothing is pending.
func drain(exporter *telemetry.Exporter) error {
	if err := send(exporter, &telemetry.Item{Kind: telemetry.Flush}); err != nil {
		return err
	}
	for ; ; time.Sleep(time.Millisecond) {
		stats, err := exporter.Stats()
		pending := stats.IntakePending
		for _, signal := range stats.Signals {
			pending += signal.Pending
		}
		if pending == 0 {
			return err
		}
	}
}
