//go:build linux

package telemetry_test

import (
	"strings"
	"testing"

	"harness-telemetry/telemetry"
)

// The null plugin only looks at an item's kind, so this time bounds what the package adds.
func BenchmarkSendNull(b *testing.B) {
	exporter := open(b, telemetry.Options{Plugin: built(b, "NULL_PLUGIN")})
	shapes := []struct {
		name   string
		change func(*telemetry.Item)
	}{
		{"no targets", func(item *telemetry.Item) { item.Targets = nil }},
		{"2 targets", func(*telemetry.Item) {}},
		{"keys and attributes", func(item *telemetry.Item) { *item = *keyedCall() }},
		{"32 targets", func(item *telemetry.Item) {
			item.Targets = strings.Fields(strings.Repeat("invoice/total.go ", 32))
		}},
		{"64 KiB text", func(item *telemetry.Item) { item.Text = strings.Repeat("x", 64<<10) }},
	}
	for _, shape := range shapes {
		item := toolCall()
		shape.change(item)
		b.Run(shape.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				exporter.Send(item)
			}
		})
	}
}

// This includes the plugin's on_item. The clock stops while the intake drains, so that every item
// timed is one that was taken.
func BenchmarkSend(b *testing.B) {
	exporter := open(b, configured(b, toFile+"events_file_max_mb = 1\n"))
	item := toolCall()
	b.ReportAllocs()
	for n := 1; b.Loop(); n++ {
		if outcome, err := exporter.Send(item); outcome != telemetry.Taken {
			b.Fatal(outcome, err)
		}
		if n%1024 == 0 {
			b.StopTimer()
			drain(b, exporter)
			b.StartTimer()
		}
	}
}
