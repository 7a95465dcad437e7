// Package telemetry loads a harness telemetry plugin into a Go program. Consent, redaction and
// delivery are all the plugin's work.
//
// It needs no cgo and links nothing of the plugin's, so a program starts whether or not the plugin
// is installed. Plugins load on 64-bit Linux and macOS. Elsewhere the package still compiles, and
// Open returns ErrPlugin.
package telemetry

import "sync"

// An Exporter is one running instance of a plugin. Any goroutine may call any method at any time;
// once Shutdown has begun they return ErrClosed.
type Exporter struct {
	// Reload and Shutdown call Log, which may call Send. So they hold control while they run, and
	// never guard, which only keeps the instance from going away under a call.
	control  sync.Mutex
	guard    sync.RWMutex
	instance *instance
	plugin   Plugin
}

// Open loads the plugin, which reads the configuration and starts exporting. It also succeeds when
// no destination is configured: Stats then has no Signals.
func Open(options Options) (*Exporter, error) {
	instance, err := start(&options, flagIf(options.Lossless, htInitLossless))
	if err != nil {
		return nil, err
	}
	return &Exporter{instance: instance, plugin: instance.describe()}, nil
}

// Check resolves the configuration as Open would, and starts nothing. There are no settings when
// there is no destination.
func Check(options Options) ([]Setting, error) {
	instance, err := start(&options, htInitCheckOnly)
	if err != nil {
		return nil, err
	}
	instance.release()
	return instance.listener.settings, nil
}

// Plugin says what was loaded, also after Shutdown.
func (e *Exporter) Plugin() Plugin {
	return e.plugin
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
	stats, err := e.Stats()
	if err != nil {
		return nil, err
	}
	return metricsOf(stats.Signals), nil
}

// Reload reads the configuration again, with these project files in place of the earlier ones, and
// the same declared harnesses. Consent changes for the next item. On failure the old consent stays.
func (e *Exporter) Reload(projectFiles []string) error {
	e.control.Lock()
	defer e.control.Unlock()
	if e.instance == nil {
		return ErrClosed
	}
	return e.instance.reload(projectFiles, e.instance.declared)
}

// ReloadWith is Reload, and also replaces the declared harnesses.
func (e *Exporter) ReloadWith(projectFiles []string, declared []DeclaredHarness) error {
	e.control.Lock()
	defer e.control.Unlock()
	if e.instance == nil {
		return ErrClosed
	}
	return e.instance.reload(projectFiles, declared)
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
