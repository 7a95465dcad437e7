//go:build linux

package telemetry_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"harness-telemetry/telemetry"
)

const toFile = "[telemetry]\nevents_file = 'events.jsonl'\nexport_all = true\n"

// built is the path of something that `meson test` has built and named in this variable.
func built(t testing.TB, variable string) string {
	path := os.Getenv(variable)
	if path == "" {
		t.Skipf("%s is not set: run this through `meson test --suite go`", variable)
	}
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, text string) string {
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// configured hides the environment, whose OTEL_ variables could name a real collector.
func configured(t testing.TB, config string) telemetry.Options {
	path := write(t, filepath.Join(t.TempDir(), "harness.toml"), config)
	return telemetry.Options{Plugin: built(t, "PLUGIN"), Config: path, Env: []string{}}
}

func open(t testing.TB, options telemetry.Options) *telemetry.Exporter {
	t.Helper()
	exporter, err := telemetry.Open(options)
	must(t, err)
	t.Cleanup(func() { exporter.Shutdown() })
	return exporter
}

func shutdown(t testing.TB, exporter *telemetry.Exporter) telemetry.Stats {
	t.Helper()
	stats, err := exporter.Shutdown()
	must(t, err)
	return stats
}

// expect sends the item, outwaiting Busy.
func expect(t testing.TB, exporter *telemetry.Exporter, item *telemetry.Item, want telemetry.Outcome) {
	t.Helper()
	got, err := exporter.Send(item)
	for ; got == telemetry.Busy; got, err = exporter.Send(item) {
		runtime.Gosched()
	}
	if got != want || err != nil {
		t.Errorf("Send = %v, %v; want %v", got, err, want)
	}
}

func waitUntil(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func drain(t testing.TB, exporter *telemetry.Exporter) {
	t.Helper()
	expect(t, exporter, &telemetry.Item{Kind: telemetry.Flush}, telemetry.Taken)
	waitUntil(t, "nothing is pending", func() bool {
		stats, err := exporter.Stats()
		must(t, err)
		pending := stats.IntakePending
		for _, signal := range stats.Signals {
			pending += signal.Pending
		}
		return pending == 0
	})
}

func events(t testing.TB, options telemetry.Options) (lines []map[string]any) {
	text, err := os.ReadFile(filepath.Join(filepath.Dir(options.Config), "events.jsonl"))
	must(t, err)
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var line map[string]any
		must(t, decoder.Decode(&line))
		lines = append(lines, line)
	}
	return lines
}

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

// toolCall has a different value in every field.
func toolCall() *telemetry.Item {
	return &telemetry.Item{
		Kind:    telemetry.Tool,
		Harness: "worker",
		Session: telemetry.Session{
			Key:       "claude-code-0123456789abcdef01234567",
			ID:        "5d1c7a52-6f0e-4b39-9c44-8e2f1a7b3d60",
			Adapter:   "claude-code",
			Title:     "Fix the invoice total",
			Cwd:       "/srv/shop",
			Model:     "some-model",
			StartedAt: noon,
		},
		Seq:          7,
		Timestamp:    "2026-03-04T12:00:01Z",
		Time:         noon.Add(time.Second + 1),
		ObservedAt:   noon.Add(5*time.Second + 2),
		EndTime:      noon.Add(3 * time.Second),
		Name:         "Bash",
		Text:         "go test ./invoice/ ./tax/",
		Action:       "verify",
		Targets:      []string{"invoice/total.go", "tax/rate.go"},
		IsError:      true,
		ResultBytes:  812,
		OutsideCount: 3,
	}
}

// keyedCall also uses what ABI 1.1 adds to an item.
func keyedCall() *telemetry.Item {
	item := toolCall()
	item.Key, item.TurnKey = "call-1", "turn-1"
	item.Attributes = []telemetry.Attribute{
		telemetry.String("vcs.ref.head.name", "main"),
		telemetry.Int("process.exit.code", 2),
	}
	return item
}

func traceID(session telemetry.Session) string {
	trace := sha256.Sum256([]byte("trace:" + session.Key))
	return fmt.Sprintf("%x", trace[:16])
}

func keyedID(session telemetry.Session, key string) string {
	id := sha256.Sum256([]byte("harness-item:" + traceID(session) + ":key:" + key))
	return fmt.Sprintf("%x", id[:8])
}

// itemID covers the two strings that reach no sink as they are: the key and the timestamp.
func itemID(item *telemetry.Item) string {
	id := sha256.Sum256(fmt.Appendf(nil, "harness-item:%s:tool:%d:%s\x00%s\x00%s",
		traceID(item.Session), item.Seq, item.Name, item.Text, item.Timestamp))
	return fmt.Sprintf("%x", id[:8])
}
