package telemetry

// #include "bridge.h"
import "C"

import (
	"math"
	"sync"
	"time"
	"unsafe"
)

func (i *instance) send(item *Item) (Outcome, error) {
	targets := &noTargets
	if len(item.Targets) > 0 {
		targets = targetPool.Get().(*packedTargets)
		defer targetPool.Put(targets)
		targets.pack(item.Targets)
	}

	session := &item.Session
	status := C.call_on_item(
		C.uintptr_t(uintptr(unsafe.Pointer(i.plugin))), C.uintptr_t(uintptr(unsafe.Pointer(i.state))),
		C.uint32_t(item.Kind), flagsOf(item), item.Harness,
		session.Adapter, session.Key, session.ID, session.Title, session.Cwd, session.Model,
		nanoseconds(session.StartedAt), C.int64_t(item.Seq), item.Timestamp,
		nanoseconds(item.Time), nanoseconds(item.ObservedAt), nanoseconds(item.EndTime),
		item.Name, item.Text, item.Action, targets.data, &targets.lens[0], targets.n,
		C.int64_t(item.ResultBytes), C.int64_t(item.OutsideCount))
	if status == C.HT_ERROR_ARGUMENT {
		return Dropped, &failure{nil, "telemetry: a Tool or a Mark needs Harness and Session.Key"}
	}
	if status < 0 {
		return Dropped, errorOf(status, nil)
	}
	return Outcome(status), nil
}

func flagsOf(item *Item) (flags C.uint64_t) {
	if item.IsError {
		flags |= C.HT_ITEM_IS_ERROR
	}
	if item.OptOut {
		flags |= C.HT_ITEM_OPT_OUT
	}
	return flags
}

// nanoseconds makes a time unknown where UnixNano would wrap it, as it would the zero Time.
func nanoseconds(t time.Time) C.int64_t {
	if seconds := t.Unix(); seconds < 0 || seconds >= math.MaxInt64/int64(time.Second) {
		return 0
	}
	return C.int64_t(t.UnixNano())
}

// packedTargets is an item's targets in the form that call_on_item takes.
type packedTargets struct {
	bytes []byte
	data  *C.char
	lens  [C.HT_MAX_TARGETS]C.uint64_t
	n     C.uint64_t
}

var (
	noTargets  packedTargets
	targetPool = sync.Pool{New: func() any { return &packedTargets{bytes: make([]byte, 1024)} }}
)

func (p *packedTargets) pack(targets []string) {
	if len(targets) > len(p.lens) {
		targets = targets[:len(p.lens)]
	}
	bytes := p.bytes[:0]
	for n, target := range targets {
		bytes = append(bytes, target...)
		p.lens[n] = C.uint64_t(len(target))
	}
	p.bytes = bytes
	p.data = (*C.char)(unsafe.Pointer(&bytes[:1][0]))
	p.n = C.uint64_t(len(targets))
}
