package telemetry

import (
	"math"
	"sync"
	"time"
	"unsafe"
)

// A frame is the memory of one on_item call. It must be on the heap, so it is pooled, and it holds
// the argument list, which would otherwise be allocated for each call.
type frame struct {
	item htItem
	args [2]uintptr
}

var frames = sync.Pool{New: func() any { return new(frame) }}

func (i *instance) send(item *Item) (Outcome, error) {
	f := frames.Get().(*frame)
	f.item.fill(item)
	f.item.flags |= flagIf(i.isOptedOut(item.Harness), htItemOptOut)
	f.args = [2]uintptr{i.state, uintptr(unsafe.Pointer(&f.item))}
	result := call(i.vtable.onItem, f.args[:]...)
	f.item = htItem{}
	frames.Put(f)

	switch status := int32(result); {
	case status >= 0:
		return Outcome(status), nil
	case status == htErrorArgument:
		return Dropped, &failure{nil, "telemetry: a Tool or a Mark needs Harness and Session.Key"}
	}
	return Dropped, errorOf(result, nil)
}

func (to *htItem) fill(item *Item) {
	to.size, to.kind = sizeOf[htItem](), uint32(item.Kind)
	to.flags = flagIf(item.IsError, htItemIsError) | flagIf(item.OptOut, htItemOptOut) |
		flagIf(item.QuotesProse, htItemQuotesProse)
	to.harness = item.Harness

	session := &item.Session
	to.adapter, to.sessionKey, to.sessionID = session.Adapter, session.Key, session.ID
	to.sessionTitle, to.sessionCwd, to.model = session.Title, session.Cwd, session.Model
	to.sessionStartedAt, to.traceparent = nanoseconds(session.StartedAt), session.Traceparent

	to.seq, to.timestamp = item.Seq, item.Timestamp
	to.time, to.observedAt, to.endTime = nanoseconds(item.Time), nanoseconds(item.ObservedAt), nanoseconds(item.EndTime)
	to.name, to.text, to.action = item.Name, item.Text, item.Action
	to.targets, to.nTargets = lend(item.Targets)
	to.resultBytes, to.outsideCount = item.ResultBytes, item.OutsideCount

	to.key, to.parentKey, to.turnKey = item.Key, item.ParentKey, item.TurnKey
	to.turnStartedAt = nanoseconds(item.TurnStartedAt)
	attributes, nAttributes := lend(item.Attributes)
	to.attributes, to.nAttributes = (*htAttribute)(attributes), nAttributes
	to.ticket, to.signals = item.Ticket, item.Signals
}

// nanoseconds makes a time unknown where UnixNano would wrap it, as it would the zero Time.
func nanoseconds(t time.Time) int64 {
	if seconds := t.Unix(); seconds < 0 || seconds >= math.MaxInt64/int64(time.Second) {
		return 0
	}
	return t.UnixNano()
}
