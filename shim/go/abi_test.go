//go:build linux

package telemetry

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unsafe"
)

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// cName turns htInitArgs into ht_init_args, and type_ into type.
func cName(name string) string {
	return strings.TrimSuffix(strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2")), "_")
}

// Each fact that the package relies on becomes an assertion, for a C compiler to judge.
func TestLayoutsAndConstantsAreTheHeaders(t *testing.T) {
	var source strings.Builder
	source.WriteString("#include <stddef.h>\n#include \"../../abi/harness_telemetry.h\"\n")
	assert := func(expression string, value any) {
		fmt.Fprintf(&source, "_Static_assert(%s == %d, \"\");\n", expression, value)
	}

	for _, value := range []any{
		htError{}, htField{}, htLogEntry{}, htSetting{}, htHarness{}, htAcknowledgement{}, htDeclaredHarness{},
		htInitArgs{}, htReloadArgs{}, htAttribute{}, htItem{}, htSignalStats{}, htStats{}, htPlugin{},
	} {
		layout := reflect.TypeOf(value)
		owner := cName(layout.Name())
		assert("sizeof("+owner+")", layout.Size())
		for field := range layout.Fields() {
			if field.Name != "_" {
				assert(fmt.Sprintf("offsetof(%s, %s)", owner, cName(field.Name)), field.Offset)
				assert(fmt.Sprintf("sizeof((%s *)0)->%s", owner, cName(field.Name)), field.Type.Size())
			}
		}
	}

	text := "some text"
	if words := *(*[2]uintptr)(unsafe.Pointer(&text)); words != [2]uintptr{uintptr(unsafe.Pointer(unsafe.StringData(text))), 9} {
		t.Errorf("a string is not its address and then its length: %v", words)
	}
	assert("offsetof(ht_str, data)", 0)
	assert("offsetof(ht_str, len)", unsafe.Sizeof(uintptr(0)))

	for name, value := range map[string]any{
		"ABI_MAJOR": htAbiMajor, "ABI_MINOR": htAbiMinor, "LOG_INFO": htLogInfo,
		"ERROR_ARGUMENT": htErrorArgument, "ERROR_CONFIG": htErrorConfig,
		"INIT_LOSSLESS": htInitLossless, "INIT_CHECK_ONLY": htInitCheckOnly,
		"DECLARED_OPT_OUT": htDeclaredOptOut, "PLUGIN_EXPORTS": htPluginExports,
		"ITEM_IS_ERROR": htItemIsError, "ITEM_OPT_OUT": htItemOptOut, "ITEM_QUOTES_PROSE": htItemQuotesProse,
		"ATTRIBUTE_STRING": htAttributeString, "ATTRIBUTE_INTEGER": htAttributeInteger,
		"ITEM_TOOL": Tool, "ITEM_MARK": Mark, "ITEM_EXIT": Exit, "ITEM_FLUSH": Flush, "ITEM_STOPPING": Stopping,
		"OK": Taken, "WITHHELD": Withheld, "BUSY": Busy, "DROPPED": Dropped, "IGNORED": Ignored,
		"HEALTH_OK": Healthy, "HEALTH_STALLED": Stalled, "HEALTH_FAILING": Failing,
		"OPT_UNSET": OptUnset, "OPT_IN": OptIn, "OPT_OUT": OptOut,
	} {
		assert("HT_"+name, value)
	}

	compiler := exec.Command("sh", "-c", cmp.Or(os.Getenv("CC"), "cc")+" -fsyntax-only -x c -")
	compiler.Stdin = strings.NewReader(source.String())
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s\n%s", err, output, source.String())
	}
}

func TestMetricsAreTheLoaders(t *testing.T) {
	path := os.Getenv("LOADER")
	if path == "" {
		t.Skip("LOADER is not set: run this through `meson test --suite go`")
	}
	loader, err := dlopen(path)
	if err != nil {
		t.Fatal(err)
	}
	defer dlclose(loader)

	signals := []htSignalStats{{size: sizeOf[htSignalStats]()}, {
		exported: 1, rejected: 2, failed: 3, droppedQueue: 4, droppedObserver: 5, pending: 6, queueLength: 7,
		requestsSuccess: 8, requestsRetryable: 9, requestsPermanent: 10, backlog: 11, lastSuccessAt: 12_034_567_890,
	}}
	copy(signals[0].name[:], "logs")
	copy(signals[1].name[:], "a\"b\\c\nd")
	for nSignals := range len(signals) + 1 {
		stats := &htStats{size: sizeOf[htStats](), nSignals: uint32(nSignals)}
		stats.signals, stats.maxSignals = lend(signals)
		want := make([]byte, 1<<16)
		call(dlsym(loader, "ht_stats_prometheus"), uintptr(unsafe.Pointer(stats)), uintptr(unsafe.Pointer(&want[0])), 1<<16)

		converted := []SignalStats{signalStatsOf(&signals[0]), signalStatsOf(&signals[1])}
		if got := string(metricsOf(converted[:nSignals])); got != untilNul(want) {
			t.Errorf("got:\n%s\nwant:\n%s", got, untilNul(want))
		}
	}
}
