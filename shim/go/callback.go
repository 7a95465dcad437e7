package telemetry

// #include <harness_telemetry.h>
import "C"

import (
	"runtime/cgo"
	"sync"
	"unsafe"
)

// A listener is what the handle in the callbacks' context stands for.
type listener struct {
	log      func(Level, string, ...any)
	settings []Setting

	lock    sync.Mutex
	holding bool
	held    []func()
}

// hold puts off the calls of log until the returned function is called.
func (l *listener) hold() (release func()) {
	l.holding = true
	return func() {
		l.lock.Lock()
		held := l.held
		l.holding, l.held = false, nil
		l.lock.Unlock()
		for _, call := range held {
			call()
		}
	}
}

func (l *listener) callOrHold(call func()) {
	l.lock.Lock()
	holding := l.holding
	if holding {
		l.held = append(l.held, call)
	}
	l.lock.Unlock()
	if !holding {
		call()
	}
}

func listenerOf(context C.uintptr_t) *listener {
	return cgo.Handle(context).Value().(*listener)
}

//export harnessTelemetryLog
func harnessTelemetryLog(context C.uintptr_t, entry *C.ht_log_entry) {
	l := listenerOf(context)
	if l.log == nil {
		return
	}
	args := make([]any, 0, 2*entry.n_fields)
	for _, field := range unsafe.Slice(entry.fields, entry.n_fields) {
		args = append(args, goString(field.key), goString(field.value))
	}
	level := Level(int(entry.level)-C.HT_LOG_INFO) * levelStep
	message := goString(entry.message)
	l.callOrHold(func() { l.log(level, message, args...) })
}

//export harnessTelemetrySetting
func harnessTelemetrySetting(context C.uintptr_t, setting *C.ht_setting) {
	l := listenerOf(context)
	l.settings = append(l.settings,
		Setting{goString(setting.name), goString(setting.value), goString(setting.source)})
}
