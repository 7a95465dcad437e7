package telemetry

import (
	"fmt"
	"strings"
)

// A sample is a value, and its labels after the signal's.
type sample struct {
	labels string
	value  any
}

// The page is that of the loader's ht_stats_prometheus, which a Go host does not link. A test
// compares the two.
var families = []struct {
	name, kind, help string
	samples          func(*SignalStats) []sample
}{
	{"items_total", "counter", "Records, spans or lines, by what became of them.",
		func(s *SignalStats) []sample {
			return []sample{
				{`,outcome="exported"`, s.Exported},
				{`,outcome="rejected"`, s.Rejected},
				{`,outcome="failed"`, s.Failed},
				{`,outcome="dropped_queue"`, s.DroppedQueue},
				{`,outcome="dropped_observer"`, s.DroppedObserver},
			}
		}},
	{"requests_total", "counter", "Export requests or file writes, by result.",
		func(s *SignalStats) []sample {
			return []sample{
				{`,result="success"`, s.RequestsSuccess},
				{`,result="retryable"`, s.RequestsRetryable},
				{`,result="permanent"`, s.RequestsPermanent},
			}
		}},
	{"queue_items", "gauge", "Records, spans or lines waiting in the queue.",
		func(s *SignalStats) []sample { return []sample{{"", s.QueueLength}} }},
	{"backlog_items", "gauge", "Items that are not delivered yet, and that the host can offer again.",
		func(s *SignalStats) []sample { return []sample{{"", s.Backlog}} }},
	{"last_success_timestamp_seconds", "gauge", "When a delivery last succeeded.",
		func(s *SignalStats) []sample {
			if s.LastSuccess.IsZero() {
				return nil
			}
			return []sample{{"", fmt.Sprintf("%d.%03d", s.LastSuccess.Unix(), s.LastSuccess.UnixMilli()%1000)}}
		}},
}

var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func metricsOf(signals []SignalStats) []byte {
	page := []byte{}
	for _, family := range families {
		name := "harness_telemetry_" + family.name
		// A family with no sample is not even announced.
		heading := fmt.Sprintf("# HELP %s %s\n# TYPE %s %s\n", name, family.help, name, family.kind)
		for _, signal := range signals {
			for _, sample := range family.samples(&signal) {
				page = fmt.Appendf(page, "%s%s{signal=\"%s\"%s} %v\n",
					heading, name, labelEscaper.Replace(signal.Name), sample.labels, sample.value)
				heading = ""
			}
		}
	}
	return page
}
