//go:build linux

package telemetry_test

import (
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"harness-telemetry/telemetry"
)

func threadTime() time.Duration {
	const clockThreadCPUTime = 3
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockThreadCPUTime, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

// measure also reports the sender's own CPU time, which a busy machine disturbs far less. It rests
// after each burst.
func measure(b *testing.B, send, rest func()) {
	const burst = 1024
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	b.ReportAllocs()
	spent := -threadTime()
	for n := 1; b.Loop(); n++ {
		send()
		if n%burst == 0 {
			spent += threadTime()
			b.StopTimer()
			rest()
			b.StartTimer()
			spent -= threadTime()
		}
	}
	b.ReportMetric(float64(spent+threadTime())/float64(b.N), "cpu-ns/op")
}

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
			measure(b, func() { exporter.Send(item) }, func() {})
		})
	}
}

// This includes the plugin's on_item. The clocks stop while the intake drains, so that every item
// timed is one that was taken.
func BenchmarkSend(b *testing.B) {
	exporter := open(b, configured(b, toFile+"events_file_max_mb = 1\n"))
	item := toolCall()
	send := func() {
		if outcome, err := exporter.Send(item); outcome != telemetry.Taken {
			b.Fatal(outcome, err)
		}
	}
	measure(b, send, func() { drain(b, exporter) })
}
