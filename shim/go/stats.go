package telemetry

// #include "bridge.h"
import "C"

import (
	"time"
	"unsafe"
)

const maxSignals = 16

func (a *arena) statsBuffer() *C.ht_stats {
	signals := allocate[C.ht_signal_stats](a, maxSignals)
	signals.size = C.sizeof_ht_signal_stats
	return &C.ht_stats{size: C.sizeof_ht_stats, signals: signals, max_signals: maxSignals}
}

func (i *instance) stats() (Stats, error) {
	var memory arena
	defer memory.free()

	stats := memory.statsBuffer()
	err := errorOf(C.call_stats(i.plugin, i.state, stats), nil)
	return goStats(stats), err
}

func (i *instance) metrics() ([]byte, error) {
	var memory arena
	defer memory.free()

	stats := memory.statsBuffer()
	if err := errorOf(C.call_stats(i.plugin, i.state, stats), nil); err != nil {
		return nil, err
	}
	length := C.ht_stats_prometheus(stats, nil, 0)
	page := make([]byte, length+1)
	C.ht_stats_prometheus(stats, (*C.char)(unsafe.Pointer(&page[0])), length+1)
	return page[:length], nil
}

func goStats(from *C.ht_stats) Stats {
	stats := Stats{
		IntakePending:   uint64(from.intake_pending),
		IntakeRoom:      uint64(from.intake_room),
		IntakeRoomBytes: uint64(from.intake_room_bytes),
	}
	signals := unsafe.Slice(from.signals, maxSignals)
	for n := 0; n < int(from.n_signals) && n < maxSignals; n++ {
		stats.Signals = append(stats.Signals, goSignalStats(&signals[n]))
	}
	return stats
}

func goSignalStats(from *C.ht_signal_stats) SignalStats {
	signal := SignalStats{
		Name:              C.GoString(&from.name[0]),
		Health:            Health(from.health),
		Exported:          uint64(from.exported),
		Rejected:          uint64(from.rejected),
		Failed:            uint64(from.failed),
		DroppedQueue:      uint64(from.dropped_queue),
		DroppedObserver:   uint64(from.dropped_observer),
		Pending:           uint64(from.pending),
		QueueLength:       uint64(from.queue_length),
		Room:              uint64(from.room),
		RequestsSuccess:   uint64(from.requests_success),
		RequestsRetryable: uint64(from.requests_retryable),
		RequestsPermanent: uint64(from.requests_permanent),
		RequestsAnswered:  uint64(from.requests_answered),
		BatchesExpired:    uint64(from.batches_expired),
		LastError:         C.GoString(&from.last_error[0]),
	}
	if from.last_success_at > 0 {
		signal.LastSuccess = time.Unix(0, int64(from.last_success_at))
	}
	return signal
}
