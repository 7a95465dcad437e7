package telemetry

import "time"

// Options says which plugin to load and what to tell it.
type Options struct {
	Plugin       string   // path of the library; empty for the installed harness_telemetry.so
	Config       string   // path of harness.toml; no file there is an empty configuration
	ProjectFiles []string // the project files in use
	HostVersion  string   // exported as service.version
	Env          []string // "NAME=value"; nil for os.Environ()

	// Lossless is for replaying history: nothing is evicted, and Send may answer Busy.
	Lossless bool

	// Log receives the plugin's log, with args as alternating keys and values, all strings. It may
	// run on several goroutines at once, from Open until Shutdown returns. It may call Send and
	// Stats, but not Reload or Shutdown.
	Log func(level Level, msg string, args ...any)

	// Declared are the harnesses whose definitions the host holds, and whose files it does not.
	Declared []DeclaredHarness

	// ReportHarnesses receives all that the files define, once within Open or Check and once within
	// each successful reload. It is for a host that attributes sessions by their folder, so with it
	// a withheld harness of the global file must have a workdir that can be resolved.
	ReportHarnesses func([]Harness)

	// Acknowledge asks for acknowledged mode, for a host that can find its items again: nothing is
	// evicted, Send may answer Busy, and a batch is retried for as long as its failure can be
	// mended. It receives the Tickets that Stats.Signals[signal] has finished with, in any order.
	// The rules of Log apply. Open refuses a plugin of ABI 1.0.
	Acknowledge func(signal int, tickets []uint64)
}

// A Plugin describes the loaded library.
type Plugin struct {
	Path     string
	Name     string
	Version  string
	ABIMinor int  // a plugin ignores whatever is marked as newer than its own minor
	Exports  bool // false: it withholds every item, whatever the configuration
}

// A DeclaredHarness makes a name such as "project/harness" known. That can never opt it in: it
// follows its definition in a file, if any, and else export_all. An OptOut holds with any plugin,
// but one of ABI 1.0 goes on withholding a project's harness that no file defines.
type DeclaredHarness struct {
	Name   string
	OptOut bool
}

// An Opt is what a harness's own export_telemetry says.
type Opt int

const (
	OptUnset Opt = iota
	OptIn
	OptOut
)

func (o Opt) String() string {
	return name(int(o), "unset", "in", "out")
}

// A Harness is one that the configuration defines. A project file that does not load is reported as
// one harness, "project/", which opts out.
type Harness struct {
	Name        string // "project/harness" when a project file defines it
	Opt         Opt
	Contributes bool   // its items are taken, given a destination
	Agent       string // its harness key, such as "claude-code"
	Workdir     string // absolute; empty if unset
	File        string
	Line        int

	// Since ABI 1.1.
	OptLine     int    // of its export_telemetry; zero if unset
	Transcripts string // its transcripts key: the agent whose format it writes
	Problem     string // why its file, or its workdir, could not be read as it was meant
}

// A Level has the value of the slog.Level of the same name.
type Level int

const (
	LevelDebug Level = -4
	LevelInfo  Level = 0
	LevelWarn  Level = 4
	LevelError Level = 8

	levelStep = 4
)

func (l Level) String() string {
	return name(int(l-LevelDebug)/levelStep, "DEBUG", "INFO", "WARN", "ERROR")
}

// A Kind says what an Item is.
type Kind uint32

const (
	Tool     Kind = iota + 1 // a tool call
	Mark                     // a prompt, a compaction, a subagent, a provider error, ...
	Exit                     // Harness left running: export its sessions' spans now
	Flush                    // export every session, and send partial batches now
	Stopping                 // since ABI 1.1: the host is stopping, and shutdown_timeout runs from now
)

// A Session is what the items of one agent session share.
type Session struct {
	Key       string // names the session for good; the trace ID is its hash
	ID        string
	Adapter   string // such as "claude-code"
	Title     string
	Cwd       string
	Model     string
	StartedAt time.Time

	Traceparent string // since ABI 1.1: the W3C trace context in which the session runs
}

// An Item is one thing that an agent did. Pass text as the transcript has it: the plugin redacts,
// repairs and caps it. A zero value is unknown, but a Tool or a Mark needs Harness and Session.Key.
type Item struct {
	Kind    Kind
	Harness string // the name that consent is looked up by
	OptOut  bool   // withhold it, whatever the configuration says
	Session Session

	Seq        int64     // position in the session; a mark takes that of the next tool call
	Timestamp  string    // the transcript's own text, which is hashed into the item's ID
	Time       time.Time // when it happened
	ObservedAt time.Time // when the host saw it
	EndTime    time.Time // when it finished

	Name string // the tool's name, or the mark's type: "user-message", "error", ...
	Text string // the tool call's summary, or the mark's note; never a tool's output

	// For tool calls only.
	Action       string // "search", "read", "edit", "exec", "verify" or "other"
	Targets      []string
	IsError      bool
	ResultBytes  int64
	OutsideCount int64 // paths touched outside the working directory

	// The rest is since ABI 1.1.

	// Key is the host's own name for the item, unique in its session. It gives the item's ID, and is
	// never exported. The span lies under that of ParentKey, else of TurnKey. With a Key, the mark
	// "user-message" opens a turn, "response" is one call of the model, "error" fails the turn and
	// "turn-end" closes it; harness_telemetry.h has the details.
	Key           string
	ParentKey     string
	TurnKey       string
	TurnStartedAt time.Time   // for a "turn-end" whose turn had no prompt
	Attributes    []Attribute // the first 32 are kept
	QuotesProse   bool        // Text may repeat words of a prompt, so omit_prompts drops it

	Ticket  uint64 // the number that Options.Acknowledge gets back; zero for none
	Signals uint64 // bit N offers it to Stats.Signals[N]; zero, to all
}

// An Attribute is one more fact about an item, for its log record, its line and its span. It is
// left out if its name is empty, is a built-in field's, or repeats an earlier one.
type Attribute htAttribute

// String makes an attribute of text, which the plugin redacts and caps.
func String(name, value string) Attribute {
	return Attribute{name: name, type_: htAttributeString, string: value}
}

// Int makes an attribute of an integer.
func Int(name string, value int64) Attribute {
	return Attribute{name: name, type_: htAttributeInteger, integer: value}
}

// An Outcome says what became of an item that Send offered without an error.
type Outcome int

const (
	Taken    Outcome = iota
	Withheld         // no consent or no destination: discarded, and not a loss
	Busy             // lossless or acknowledged mode, and no room: offer it again
	Dropped          // the intake is full: lost, and counted in DroppedObserver
	Ignored          // a Kind that this plugin does not know
)

func (o Outcome) String() string {
	return name(int(o), "taken", "withheld", "busy", "dropped", "ignored")
}

// Health says how a signal's deliveries are going.
type Health uint32

const (
	Healthy Health = iota
	Stalled        // the batch in flight is overdue
	Failing        // attempts fail, one after another
)

func (h Health) String() string {
	return name(int(h), "healthy", "stalled", "failing")
}

// Stats is a snapshot. With no Signals there is no destination, and nothing is worth sending.
type Stats struct {
	Signals         []SignalStats
	IntakePending   uint64 // items not yet converted
	IntakeRoom      uint64
	IntakeRoomBytes uint64

	ShutdownTimeLeft time.Duration // since ABI 1.1: all of shutdown_timeout until the first Stopping
}

// SignalStats counts one signal's records, spans or lines since Open. Each that was taken is in
// exactly one of the first seven counters.
type SignalStats struct {
	Name   string // "logs", "traces", "events_file", or one added later
	Health Health

	Exported        uint64 // acknowledged by the destination
	Rejected        uint64 // refused in a partial success
	Failed          uint64 // in a batch that was refused, given up or abandoned
	DroppedQueue    uint64 // evicted, or still queued at the shutdown deadline
	DroppedObserver uint64 // items lost before conversion
	Pending         uint64 // queued, in flight, or waiting in a session
	Backlog         uint64 // since ABI 1.1: unacknowledged at shutdown, for the host to offer again
	QueueLength     uint64
	Room            uint64 // items that can be offered before this signal must evict

	RequestsSuccess   uint64
	RequestsRetryable uint64
	RequestsPermanent uint64
	RequestsAnswered  uint64 // attempts that reached the destination, whatever it said
	BatchesExpired    uint64 // given up because their time for retries ran out

	LastSuccess time.Time // zero until the first
	LastError   string    // redacted; empty until the first
}

// A Setting is one resolved value, fit to print: it holds no credential.
type Setting struct {
	Name   string // "logs.endpoint", "events_file.path", ...
	Value  string
	Source string // "env", "env_file", "file" or "default"
}

// name allows for the values that a newer plugin may add.
func name(index int, names ...string) string {
	if index < 0 || index >= len(names) {
		return "unknown"
	}
	return names[index]
}
