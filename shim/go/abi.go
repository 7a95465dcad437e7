package telemetry

import "structs"

// This file mirrors harness_telemetry.h on 64-bit platforms, name for name, and abi_test.go holds it
// to the header. An ht_str is a string, which has the same layout, so no text is copied on its way
// in. Text that comes out is the plugin's memory, and must be cloned.

const (
	htAbiMajor = 1
	htAbiMinor = 1

	htErrorArgument = -1
	htErrorConfig   = -3

	htLogInfo = 2

	htInitLossless   = 1 << 0
	htInitCheckOnly  = 1 << 1
	htDeclaredOptOut = 1 << 0

	htItemIsError     = 1 << 0
	htItemOptOut      = 1 << 1
	htItemQuotesProse = 1 << 2

	htAttributeString  = 0
	htAttributeInteger = 1

	htPluginExports = 1 << 0
	htPluginSymbol  = "harness_telemetry_plugin"
)

type htError struct {
	_        structs.HostLayout
	message  *byte
	capacity uint64
}

type htField struct {
	_          structs.HostLayout
	key, value string
}

type htLogEntry struct {
	_           structs.HostLayout
	size, level uint32
	message     string
	fields      *htField
	nFields     uint64
}

type htSetting struct {
	_                   structs.HostLayout
	size, reserved      uint32
	name, value, source string
	line                uint64
}

type htHarness struct {
	_                          structs.HostLayout
	size                       uint32
	opt, contributes           uint16
	name, agent, workdir, file string
	line, optLine              uint64
	transcripts, problem       string
}

type htAcknowledgement struct {
	_            structs.HostLayout
	size, signal uint32
	tickets      *uint64
	nTickets     uint64
}

type htDeclaredHarness struct {
	_     structs.HostLayout
	name  string
	flags uint64
}

type htInitArgs struct {
	_                  structs.HostLayout
	size               uint32
	abiMajor, abiMinor uint16
	flags              uint64
	configPath         string
	projectFiles       *string
	nProjectFiles      uint64
	hostVersion        string
	env                *string
	nEnv               uint64
	context            uintptr
	log                uintptr
	reportSetting      uintptr
	reportHarness      uintptr
	declared           *htDeclaredHarness
	nDeclared          uint64
	acknowledge        uintptr
}

type htReloadArgs struct {
	_              structs.HostLayout
	size, reserved uint32
	projectFiles   *string
	nProjectFiles  uint64
	declared       *htDeclaredHarness
	nDeclared      uint64
}

type htAttribute struct {
	_               structs.HostLayout
	name            string
	type_, reserved uint32
	string          string
	integer         int64
}

type htItem struct {
	_                         structs.HostLayout
	size, kind                uint32
	flags                     uint64
	harness, adapter          string
	sessionKey, sessionID     string
	sessionTitle, sessionCwd  string
	model                     string
	sessionStartedAt          int64
	seq                       int64
	timestamp                 string
	time, observedAt, endTime int64
	name, text, action        string
	targets                   *string
	nTargets                  uint64
	resultBytes, outsideCount int64
	key, parentKey, turnKey   string
	turnStartedAt             int64
	attributes                *htAttribute
	nAttributes               uint64
	traceparent               string
	ticket, signals           uint64
}

type htSignalStats struct {
	_                             structs.HostLayout
	size, health                  uint32
	name                          [32]byte
	exported, rejected, failed    uint64
	droppedQueue, droppedObserver uint64
	pending, queueLength, room    uint64
	requestsSuccess               uint64
	requestsRetryable             uint64
	requestsPermanent             uint64
	requestsAnswered              uint64
	batchesExpired                uint64
	lastSuccessAt                 int64
	lastError                     [512]byte
	backlog                       uint64
}

type htStats struct {
	_                           structs.HostLayout
	size, nSignals              uint32
	signals                     *htSignalStats
	maxSignals                  uint64
	intakePending               uint64
	intakeRoom, intakeRoomBytes uint64
	shutdownTimeLeft            int64
}

type htPlugin struct {
	_                                     structs.HostLayout
	size                                  uint32
	abiMajor, abiMinor                    uint16
	flags                                 uint64
	name, version                         string
	init, onItem, reload, stats, shutdown uintptr
}
