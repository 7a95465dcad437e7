//go:build linux

package telemetry_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"harness-telemetry/telemetry"
)

func TestEveryFieldArrives(t *testing.T) {
	options := configured(t, toFile)
	options.HostVersion = "1.2.3"
	exporter := open(t, options)
	expect(t, exporter, toolCall(), telemetry.Taken)
	final := shutdown(t, exporter).Signals[0]
	if final.Name != "events_file" || final.Exported != 1 || final.LastSuccess.IsZero() {
		t.Errorf("final stats: %+v", final)
	}

	line := events(t, options)[0]
	for key, want := range map[string]any{
		"harness.name":        "worker",
		"agent.adapter":       "claude-code",
		"agent.session.id":    "5d1c7a52-6f0e-4b39-9c44-8e2f1a7b3d60",
		"agent.session.title": "Fix the invoice total",
		"agent.session.cwd":   "/srv/shop",
		"agent.model":         "some-model",
		"agent.item.kind":     "tool",
		"agent.item.seq":      7.0,
		"agent.item.id":       itemID(toolCall()),
		"agent.tool.name":     "Bash",
		"agent.tool.action":   "verify",
		"agent.tool.is_error": true,
		"agent.result.bytes":  812.0,
		"agent.targets":       []any{"invoice/total.go", "tax/rate.go"},
		"agent.outside_count": 3.0,
		"body":                "go test ./invoice/ ./tax/",
		"time":                "2026-03-04T12:00:01.000000001Z",
		"observed_time":       "2026-03-04T12:00:05.000000002Z",
		"service.version":     "1.2.3",
	} {
		if !reflect.DeepEqual(line[key], want) {
			t.Errorf("%s = %#v, want %#v", key, line[key], want)
		}
	}
}

func TestAwkwardValuesArrive(t *testing.T) {
	options := configured(t, toFile)
	exporter := open(t, options)
	item := toolCall()
	item.Text = "before\x00after"
	item.Time = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	item.Targets = nil
	for n := range 100 {
		item.Targets = append(item.Targets, fmt.Sprint(strings.Repeat("dir/", 50), n))
	}
	expect(t, exporter, item, telemetry.Taken)
	expect(t, exporter, &telemetry.Item{Kind: telemetry.Tool, Harness: "worker", Session: telemetry.Session{Key: "key"}, Targets: []string{""}}, telemetry.Taken)
	if _, err := exporter.Send(&telemetry.Item{Kind: telemetry.Mark, Harness: "worker"}); err == nil || !strings.Contains(err.Error(), "Session.Key") {
		t.Errorf("Send without a session key: %v", err)
	}
	expect(t, exporter, &telemetry.Item{Kind: 99}, telemetry.Ignored)
	shutdown(t, exporter)

	line := events(t, options)[0]
	if line["body"] != item.Text {
		t.Errorf("body = %q", line["body"])
	}
	if !strings.HasPrefix(line["time"].(string), "2026-03-04T12:00:01") {
		t.Errorf("time = %v, want that of the timestamp", line["time"])
	}
	if targets := line["agent.targets"].([]any); len(targets) != 32 || targets[31] != item.Targets[31] {
		t.Errorf("targets = %v", targets)
	}
}

func TestAttributesAndProseArrive(t *testing.T) {
	options := configured(t, toFile+"omit_prompts = true\n")
	exporter := open(t, options)
	item := keyedCall()
	item.QuotesProse = true
	expect(t, exporter, item, telemetry.Taken)
	shutdown(t, exporter)

	line := events(t, options)[0]
	for key, want := range map[string]any{
		"agent.item.id":     keyedID(item.Session, item.Key),
		"vcs.ref.head.name": "main",
		"process.exit.code": 2.0,
		"body":              item.Name,
	} {
		if line[key] != want {
			t.Errorf("%s = %#v, want %#v", key, line[key], want)
		}
	}
}

func TestStoppingStartsTheClock(t *testing.T) {
	exporter := open(t, configured(t, toFile+"shutdown_timeout = '1m'\n"))
	timeLeft := func() time.Duration {
		stats, err := exporter.Stats()
		must(t, err)
		return stats.ShutdownTimeLeft
	}
	if timeLeft() != time.Minute {
		t.Errorf("%v left before Stopping", timeLeft())
	}
	expect(t, exporter, &telemetry.Item{Kind: telemetry.Stopping}, telemetry.Taken)
	waitUntil(t, "the time runs", func() bool { return timeLeft() < time.Minute })
}

func TestAConfigErrorNamesItsLine(t *testing.T) {
	options := configured(t, "[telemetry]\nlogz = true\n")
	_, err := telemetry.Open(options)
	if !errors.Is(err, telemetry.ErrConfig) || !strings.HasPrefix(err.Error(), options.Config+":2: ") {
		t.Errorf("Open: %v", err)
	}
}

func TestWhatIsNoPluginIsRefused(t *testing.T) {
	misfits := built(t, "MISFITS")
	for path, reason := range map[string]string{
		filepath.Join(t.TempDir(), "absent.so"):              "No such file",
		write(t, filepath.Join(t.TempDir(), "empty.so"), ""): "too short",
		"libc.so.6":               "No such file",
		misfits + "/major.so":     "ABI 2.3 and this host 1.1",
		misfits + "/no_call.so":   "lacks one of the five calls",
		misfits + "/short.so":     "lacks one of the five calls",
		misfits + "/no_symbol.so": "does not export",
		misfits + "/no_vtable.so": "returned no vtable",
		misfits + "/unbound.so":   "undefined_function",
	} {
		_, err := telemetry.Open(telemetry.Options{Plugin: path})
		if !errors.Is(err, telemetry.ErrPlugin) || !strings.HasPrefix(err.Error(), path+": ") ||
			!strings.Contains(err.Error(), reason) {
			t.Errorf("Open(%s): %v", path, err)
		}
	}
}

func TestTheNullPluginWithholds(t *testing.T) {
	options := configured(t, toFile)
	options.Plugin = built(t, "NULL_PLUGIN")
	exporter := open(t, options)
	expect(t, exporter, toolCall(), telemetry.Withheld)
	if stats := shutdown(t, exporter); len(stats.Signals) != 0 {
		t.Errorf("stats: %+v", stats)
	}
	if plugin := exporter.Plugin(); plugin.Exports || plugin.Path != options.Plugin || plugin.Name != "null" {
		t.Errorf("plugin: %+v", plugin)
	}
}

func TestCheckResolvesTheProcessEnvironment(t *testing.T) {
	t.Setenv("OTEL_SDK_DISABLED", "")
	t.Setenv("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", "http://127.0.0.1:4318/logs")
	options := configured(t, toFile+"logs = true\n")
	options.Env = nil
	settings, err := telemetry.Check(options)
	must(t, err)

	want := telemetry.Setting{Name: "logs.endpoint", Value: "http://127.0.0.1:4318/logs", Source: "env"}
	if !strings.Contains(fmt.Sprint(settings), fmt.Sprint(want)) {
		t.Errorf("settings: %v", settings)
	}
	if files, _ := os.ReadDir(filepath.Dir(options.Config)); len(files) != 1 {
		t.Errorf("Check left files: %v", files)
	}
}

func TestMetrics(t *testing.T) {
	exporter := open(t, configured(t, toFile))
	expect(t, exporter, toolCall(), telemetry.Taken)
	drain(t, exporter)
	page, err := exporter.Metrics()
	must(t, err)
	want := `harness_telemetry_items_total{signal="events_file",outcome="exported"} 1` + "\n"
	if !strings.Contains(string(page), want) {
		t.Errorf("metrics:\n%q", page)
	}
}

func TestLogHasLevelsAndFields(t *testing.T) {
	var lines sync.Map
	options := configured(t, toFile)
	options.Log = func(level telemetry.Level, msg string, args ...any) {
		lines.Store(fmt.Sprint(level, " ", msg, " ", args), true)
	}
	open(t, options)

	found := false
	lines.Range(func(line, _ any) bool {
		t.Log(line)
		found = strings.HasPrefix(line.(string), "INFO telemetry export active [signal events_file ")
		return !found
	})
	if !found {
		t.Error("no startup line")
	}
}

// Reload and Shutdown both log, so a callback that calls back in meets each of them at work.
func TestShutdownIsSafeBesideEveryCall(t *testing.T) {
	var running atomic.Pointer[telemetry.Exporter]
	var nCallbacks, nTaken atomic.Uint64
	send := func() error {
		outcome, err := running.Load().Send(toolCall())
		if outcome == telemetry.Taken {
			nTaken.Add(1)
		}
		return err
	}
	options := configured(t, toFile+"shutdown_timeout = '1m'\n")
	options.Lossless = true
	options.Log = func(telemetry.Level, string, ...any) {
		if running.Load() != nil {
			send()
			nCallbacks.Add(1)
		}
	}
	exporter := open(t, options)
	running.Store(exporter)

	var callers sync.WaitGroup
	var edits int
	for _, call := range []func() error{
		send,
		send,
		func() error { _, err := exporter.Stats(); return err },
		func() error { _, err := exporter.Metrics(); return err },
		func() error {
			edits++
			write(t, options.Config, fmt.Sprintf("%sevents_file_keep = %d\n", toFile, 1+edits%2))
			return exporter.Reload(nil)
		},
	} {
		callers.Go(func() {
			var err error
			for err == nil {
				err = call()
			}
			if err != telemetry.ErrClosed {
				t.Error(err)
			}
		})
	}
	waitUntil(t, "all are at work", func() bool { return nCallbacks.Load() > 0 && nTaken.Load() > 100 })
	final := shutdown(t, exporter).Signals[0]
	callers.Wait()

	if final.Exported != nTaken.Load() {
		t.Errorf("%d taken, but %+v", nTaken.Load(), final)
	}
	if _, err := exporter.Shutdown(); err != telemetry.ErrClosed {
		t.Errorf("second Shutdown: %v", err)
	}
}
