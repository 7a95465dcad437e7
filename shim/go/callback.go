package telemetry

// #include <harness_telemetry.h>
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// A listener is what the handle in the callbacks' context stands for.
type listener struct {
	log      func(Level, string, ...any)
	settings []Setting
}

func listenerOf(context C.uintptr_t) *listener {
	return cgo.Handle(context).Value().(*listener)
}

//export harnessTelemetryLog
func harnessTelemetryLog(context C.uintptr_t, entry *C.ht_log_entry) {
	log := listenerOf(context).log
	if log == nil {
		return
	}
	args := make([]any, 0, 2*entry.n_fields)
	for _, field := range unsafe.Slice(entry.fields, entry.n_fields) {
		args = append(args, goString(field.key), goString(field.value))
	}
	level := Level(int(entry.level)-C.HT_LOG_INFO) * levelStep
	log(level, goString(entry.message), args...)
}

//export harnessTelemetrySetting
func harnessTelemetrySetting(context C.uintptr_t, setting *C.ht_setting) {
	l := listenerOf(context)
	l.settings = append(l.settings,
		Setting{goString(setting.name), goString(setting.value), goString(setting.source)})
}
