// The smallest host: exports one tool call.
package main

import (
	"flag"
	"fmt"
	"log"

	"harness-telemetry/telemetry"
)

func main() {
	options := telemetry.Options{
		HostVersion: "1.0",
		Log:         func(level telemetry.Level, msg string, args ...any) { log.Printf("%v %s %q", level, msg, args) },
	}
	flag.StringVar(&options.Config, "config", "harness.toml", "the configuration")
	flag.StringVar(&options.Plugin, "plugin", "", "a plugin other than the installed one")
	flag.Parse()

	exporter, err := telemetry.Open(options)
	if err != nil {
		log.Fatal(err)
	}

	outcome, err := exporter.Send(&telemetry.Item{
		Kind:    telemetry.Tool,
		Harness: "worker",
		Session: telemetry.Session{Key: "session-2", ID: "2", Adapter: "claude-code"},
		Name:    "Bash",
		Action:  "verify",
		Text:    "go test ./...",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome)

	stats, err := exporter.Shutdown()
	if err != nil {
		log.Fatal(err)
	}
	for _, signal := range stats.Signals {
		fmt.Printf("%s: %d exported\n", signal.Name, signal.Exported)
	}
}
