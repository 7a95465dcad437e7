package telemetry

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A listener receives the callbacks of one instance, which name it by its handle.
type listener struct {
	handle      uintptr
	log         func(Level, string, ...any)
	acknowledge func(int, []uint64)

	// Reports come within init and reload, which never overlap.
	settings  []Setting
	harnesses []Harness
}

var (
	listeners  sync.Map
	lastHandle atomic.Uintptr
)

type callbackSet struct{ log, setting, harness, acknowledge uintptr }

// A process can make only so many callbacks, and never frees one, so all instances share these.
var callbacks = sync.OnceValue(func() callbackSet {
	return callbackSet{newCallback(onLog), newCallback(onSetting), newCallback(onHarness), newCallback(onAcknowledge)}
})

// listen sets the callbacks in args that the options ask for.
func listen(options *Options, args *htInitArgs) *listener {
	l := &listener{handle: lastHandle.Add(1), log: options.Log, acknowledge: options.Acknowledge}
	listeners.Store(l.handle, l)
	args.context = l.handle
	if args.flags&htInitCheckOnly != 0 {
		args.reportSetting = callbacks().setting
	}
	if options.Log != nil {
		args.log = callbacks().log
	}
	if options.ReportHarnesses != nil {
		args.reportHarness = callbacks().harness
	}
	if options.Acknowledge != nil {
		args.acknowledge = callbacks().acknowledge
	}
	return l
}

func (l *listener) close() {
	listeners.Delete(l.handle)
}

func listenerOf(handle uintptr) *listener {
	l, _ := listeners.Load(handle)
	return l.(*listener)
}

func onLog(handle uintptr, theirs *htLogEntry) {
	entry := readSized(theirs)
	args := make([]any, 0, 2*entry.nFields)
	for _, field := range unsafe.Slice(entry.fields, entry.nFields) {
		args = append(args, strings.Clone(field.key), strings.Clone(field.value))
	}
	listenerOf(handle).log(Level(int(entry.level)-htLogInfo)*levelStep, strings.Clone(entry.message), args...)
}

func onSetting(handle uintptr, theirs *htSetting) {
	l, setting := listenerOf(handle), readSized(theirs)
	l.settings = append(l.settings,
		Setting{strings.Clone(setting.name), strings.Clone(setting.value), strings.Clone(setting.source)})
}

func onHarness(handle uintptr, theirs *htHarness) {
	l, harness := listenerOf(handle), readSized(theirs)
	l.harnesses = append(l.harnesses, Harness{
		Name:        strings.Clone(harness.name),
		Opt:         Opt(harness.opt),
		Contributes: harness.contributes != 0,
		Agent:       strings.Clone(harness.agent),
		Transcripts: strings.Clone(harness.transcripts),
		Workdir:     strings.Clone(harness.workdir),
		File:        strings.Clone(harness.file),
		Line:        int(harness.line),
		OptLine:     int(harness.optLine),
		Problem:     strings.Clone(harness.problem),
	})
}

func onAcknowledge(handle uintptr, theirs *htAcknowledgement) {
	done := readSized(theirs)
	listenerOf(handle).acknowledge(int(done.signal), slices.Clone(unsafe.Slice(done.tickets, done.nTickets)))
}
