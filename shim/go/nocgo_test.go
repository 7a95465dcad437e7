//go:build !cgo

package telemetry_test

import (
	"errors"
	"testing"

	"harness-telemetry/telemetry"
)

func TestWithoutCgoNothingOpens(t *testing.T) {
	if exporter, err := telemetry.Open(telemetry.Options{}); exporter != nil || !errors.Is(err, telemetry.ErrNoCgo) {
		t.Errorf("Open = %v, %v", exporter, err)
	}
	if _, err := telemetry.Check(telemetry.Options{}); !errors.Is(err, telemetry.ErrNoCgo) {
		t.Errorf("Check: %v", err)
	}
}
