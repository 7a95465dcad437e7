package telemetry

import (
	"time"
	"unsafe"
)

const maxSignals = 16

// snapshot calls stats or shutdown, which fill in the same struct.
func (i *instance) snapshot(function uintptr) (Stats, error) {
	signals := make([]htSignalStats, maxSignals)
	signals[0].size = sizeOf[htSignalStats]()
	from := &htStats{size: sizeOf[htStats]()}
	from.signals, from.maxSignals = lend(signals)
	result := call(function, i.state, uintptr(unsafe.Pointer(from)))

	stats := Stats{
		IntakePending:    from.intakePending,
		IntakeRoom:       from.intakeRoom,
		IntakeRoomBytes:  from.intakeRoomBytes,
		ShutdownTimeLeft: time.Duration(from.shutdownTimeLeft),
	}
	for n := range min(from.nSignals, maxSignals) {
		stats.Signals = append(stats.Signals, signalStatsOf(&signals[n]))
	}
	return stats, errorOf(result, nil)
}

func signalStatsOf(from *htSignalStats) SignalStats {
	signal := SignalStats{
		Name:              untilNul(from.name[:]),
		Health:            Health(from.health),
		Exported:          from.exported,
		Rejected:          from.rejected,
		Failed:            from.failed,
		DroppedQueue:      from.droppedQueue,
		DroppedObserver:   from.droppedObserver,
		Pending:           from.pending,
		Backlog:           from.backlog,
		QueueLength:       from.queueLength,
		Room:              from.room,
		RequestsSuccess:   from.requestsSuccess,
		RequestsRetryable: from.requestsRetryable,
		RequestsPermanent: from.requestsPermanent,
		RequestsAnswered:  from.requestsAnswered,
		BatchesExpired:    from.batchesExpired,
		LastError:         untilNul(from.lastError[:]),
	}
	if from.lastSuccessAt > 0 {
		signal.LastSuccess = time.Unix(0, from.lastSuccessAt)
	}
	return signal
}
