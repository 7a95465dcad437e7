//go:build linux && !race

// Under the race detector sync.Pool throws things away on purpose.

package telemetry_test

import (
	"testing"

	"harness-telemetry/telemetry"
)

func TestSendAllocatesNothing(t *testing.T) {
	exporter := open(t, telemetry.Options{Plugin: built(t, "NULL_PLUGIN")})
	template := keyedCall()
	allocations := testing.AllocsPerRun(1000, func() {
		item := *template
		exporter.Send(&item)
	})
	if allocations != 0 {
		t.Errorf("%v allocations an item", allocations)
	}
}
