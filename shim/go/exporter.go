// Package telemetry loads a harness telemetry plugin into a Go program. Consent, redaction and
// delivery are all the plugin's work.
//
// It needs cgo, and finds the loader library with `pkg-config harness-telemetry`. Built without
// cgo it still compiles, and Open returns ErrNoCgo.
package telemetry

import (
	"errors"
	"sync"
)

// Test for these with errors.Is. The message of the error itself gives the details.
var (
	ErrNoCgo  = errors.New("telemetry: built without cgo, so no plugin can be loaded; build with CGO_ENABLED=1, or pipe items to `harness-telemetry export --live`")
	ErrPlugin = errors.New("telemetry: the plugin cannot be loaded")
	ErrConfig = errors.New("telemetry: the configuration is wrong")
	ErrClosed = errors.New("telemetry: the exporter is shut down")
)

// An Exporter is one running instance of a plugin. Any goroutine may call any method at any time;
// once Shutdown has begun they return ErrClosed.
type Exporter struct {
	// Reload and Shutdown call Log, which may call Send. So they hold control while they run, and
	// never guard, which only keeps the instance from going away under a call.
	control  sync.Mutex
	guard    sync.RWMutex
	instance *instance
}

// Open loads the plugin, which reads the configuration and starts exporting. It also succeeds when
// no destination is configured: Stats then has no Signals.
func Open(options Options) (*Exporter, error) {
	instance, err := open(options)
	if err != nil {
		return nil, err
	}
	return &Exporter{instance: instance}, nil
}

// Check resolves the configuration as Open would, and starts nothing. There are no settings when
// there is no destination.
func Check(options Options) ([]Setting, error) {
	return check(options)
}

// Send offers one item, and keeps no reference to it. It never waits for I/O or room.
func (e *Exporter) Send(item *Item) (Outcome, error) {
	e.guard.RLock()
	defer e.guard.RUnlock()
	if e.instance == nil {
		return Dropped, ErrClosed
	}
	return e.instance.send(item)
}

// Stats takes a snapshot. It never waits for I/O.
func (e *Exporter) Stats() (Stats, error) {
	e.guard.RLock()
	defer e.guard.RUnlock()
	if e.instance == nil {
		return Stats{}, ErrClosed
	}
	return e.instance.stats()
}

// Metrics is Stats in Prometheus's text format.
func (e *Exporter) Metrics() ([]byte, error) {
	e.guard.RLock()
	defer e.guard.RUnlock()
	if e.instance == nil {
		return nil, ErrClosed
	}
	return e.instance.metrics()
}

// Reload reads the configuration again, with these project files in place of the earlier ones.
// Consent changes for the next item. On failure the old consent stays.
func (e *Exporter) Reload(projectFiles []string) error {
	e.control.Lock()
	defer e.control.Unlock()
	if e.instance == nil {
		return ErrClosed
	}
	return e.instance.reload(projectFiles)
}

// Shutdown flushes within shutdown_timeout, and returns the final stats.
func (e *Exporter) Shutdown() (Stats, error) {
	e.control.Lock()
	defer e.control.Unlock()

	e.guard.Lock()
	instance := e.instance
	e.instance = nil
	e.guard.Unlock()

	if instance == nil {
		return Stats{}, ErrClosed
	}
	return instance.shutdown()
}
