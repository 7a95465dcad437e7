//go:build linux

package telemetry_test

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"net"
	"net/textproto"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"harness-telemetry/telemetry"
)

// A collector speaks just enough HTTP, and so decides exactly when a connection dies.
type collector struct {
	net.Listener
	sync.Mutex
	nDropped int
	bodies   []string // of the requests that it answered
}

// startCollector drops its first connections unread. Any other it resets after one answer.
func startCollector(t *testing.T, nToDrop int) *collector {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	c := &collector{Listener: listener}
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			go c.serve(connection.(*net.TCPConn), nToDrop)
		}
	}()
	return c
}

func (c *collector) serve(connection *net.TCPConn, nToDrop int) {
	defer connection.Close()
	connection.SetLinger(0)
	reader := bufio.NewReader(connection)
	defer reader.Peek(1) // the reset waits for a request, so that it strikes in mid-write

	c.Lock()
	drop := c.nDropped < nToDrop
	if drop {
		c.nDropped++
	}
	c.Unlock()
	if drop {
		return
	}

	if body, err := readRequest(reader); err == nil {
		c.Lock()
		c.bodies = append(c.bodies, string(body))
		c.Unlock()
		io.WriteString(connection, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}")
	}
}

func readRequest(reader *bufio.Reader) ([]byte, error) {
	lines := textproto.NewReader(reader)
	lines.ReadLine()
	header, err := lines.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, _ := strconv.Atoi(header.Get("Content-Length"))
	body := make([]byte, length)
	_, err = io.ReadFull(reader, body)
	return body, err
}

func (c *collector) received() string {
	c.Lock()
	defer c.Unlock()
	return strings.Join(c.bodies, "\n")
}

func (c *collector) config() string {
	return fmt.Sprintf("%sendpoint = 'http://%s'\n", toFile, c.Addr())
}

func TestASpanHasItsTrueEnd(t *testing.T) {
	collector := startCollector(t, 0)
	exporter := open(t, configured(t, collector.config()+"traces = true\n"))
	item := toolCall()
	expect(t, exporter, item, telemetry.Taken)
	expect(t, exporter, &telemetry.Item{Kind: telemetry.Exit, Harness: "worker"}, telemetry.Taken)
	drain(t, exporter)
	if want := fmt.Sprintf(`"endTimeUnixNano":"%d"`, item.EndTime.UnixNano()); !strings.Contains(collector.received(), want) {
		t.Errorf("no %s in %s", want, collector.received())
	}
}

func TestKeysPlaceASpan(t *testing.T) {
	const outerTrace = "0af7651916cd43dd8448eb211c80319c"
	collector := startCollector(t, 0)
	exporter := open(t, configured(t, collector.config()+"traces = true\n"))
	item := keyedCall()
	item.Session.Traceparent = "00-" + outerTrace + "-b7ad6b7169203331-01"
	child := *item
	child.Key, child.ParentKey = "call-2", item.Key
	end := telemetry.Item{
		Kind: telemetry.Mark, Harness: item.Harness, Session: item.Session, Name: "turn-end",
		Key: item.TurnKey, TurnKey: item.TurnKey, TurnStartedAt: noon.Add(77), Time: item.EndTime,
	}
	for _, each := range []*telemetry.Item{item, &child, &end} {
		expect(t, exporter, each, telemetry.Taken)
	}
	drain(t, exporter)
	for _, want := range []string{
		fmt.Sprintf(`"parentSpanId":"%s"`, keyedID(item.Session, item.TurnKey)),
		fmt.Sprintf(`"parentSpanId":"%s"`, keyedID(item.Session, item.Key)),
		fmt.Sprintf(`"startTimeUnixNano":"%d"`, end.TurnStartedAt.UnixNano()),
		outerTrace,
	} {
		if !strings.Contains(collector.received(), want) {
			t.Errorf("no %s in %s", want, collector.received())
		}
	}
}

// The logs signal never gets through, and the events file does.
func TestTicketsAreAcknowledgedOrBacklog(t *testing.T) {
	const logs, eventsFile = 0, 1
	options := configured(t, startCollector(t, math.MaxInt).config()+"logs = true\n")
	var lock sync.Mutex
	acknowledged := map[int][]uint64{}
	options.Acknowledge = func(signal int, tickets []uint64) {
		lock.Lock()
		defer lock.Unlock()
		acknowledged[signal] = append(acknowledged[signal], tickets...)
	}
	exporter := open(t, options)
	for ticket, signals := range map[uint64]uint64{1: 0, 2: 1 << logs, 3: 1 << eventsFile} {
		item := toolCall()
		item.Ticket, item.Signals = ticket, signals
		expect(t, exporter, item, telemetry.Taken)
	}
	final := shutdown(t, exporter).Signals
	slices.Sort(acknowledged[eventsFile])
	if !slices.Equal(acknowledged[eventsFile], []uint64{1, 3}) || len(acknowledged[logs]) != 0 {
		t.Errorf("acknowledged: %v", acknowledged)
	}
	if final[logs].Backlog != 2 || final[eventsFile].Exported != 2 {
		t.Errorf("final stats: %+v", final)
	}
}

func descriptorsOfAChild(t *testing.T) string {
	listing, err := exec.Command("ls", "-l", "/proc/self/fd").Output()
	if err != nil {
		t.Error(err)
	}
	return string(listing)
}

// keepStartingChildren goes on until the returned function is called.
func keepStartingChildren(t *testing.T) (stop func()) {
	before := descriptorsOfAChild(t)
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			if now := descriptorsOfAChild(t); strings.Count(now, "\n") != strings.Count(before, "\n") {
				t.Errorf("a child inherited a descriptor. Before:\n%s\nNow:\n%s", before, now)
				return
			}
			select {
			case <-stopping:
				return
			default:
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

// A supervisor's day: it starts agents all the while, and its collector is in a bad way.
func TestChildrenAndDroppedConnections(t *testing.T) {
	const nSenders, nEach = 4, 500
	collector := startCollector(t, 2)
	defer keepStartingChildren(t)()

	options := configured(t, collector.config()+"logs = true\ntraces = true\nbatch_size = 100\n")
	options.Lossless = true
	options.Log = func(level telemetry.Level, msg string, args ...any) { t.Log(level, msg, args) }
	exporter := open(t, options)

	var senders sync.WaitGroup
	for sender := range nSenders {
		senders.Go(func() {
			item := toolCall()
			for n := sender * nEach; n < (sender+1)*nEach; n++ {
				item.Seq, item.Text = int64(n), fmt.Sprint("step ", n)
				expect(t, exporter, item, telemetry.Taken)
			}
		})
	}
	senders.Wait()
	drain(t, exporter)

	var nRetried uint64
	for _, signal := range shutdown(t, exporter).Signals {
		nRetried += signal.RequestsRetryable
		if signal.Exported != nSenders*nEach {
			t.Errorf("%+v", signal)
		}
	}
	if nRetried == 0 {
		t.Error("the plugin met no dropped connection")
	}
	steps := map[string]bool{}
	for _, step := range regexp.MustCompile(`"step \d+"`).FindAllString(collector.received(), -1) {
		steps[step] = true
	}
	if len(steps) != nSenders*nEach {
		t.Errorf("the collector has %d different items", len(steps))
	}
}

func TestChildrenInheritNothingFromOpen(t *testing.T) {
	defer keepStartingChildren(t)()
	options := configured(t, startCollector(t, 0).config()+"logs = true\ntraces = true\n")
	for range 300 {
		shutdown(t, open(t, options))
	}
}

func TestLogMayStartAChild(t *testing.T) {
	options := configured(t, toFile)
	var nChildren atomic.Int32
	options.Log = func(telemetry.Level, string, ...any) {
		descriptorsOfAChild(t)
		nChildren.Add(1)
	}
	open(t, options)
	if nChildren.Load() == 0 {
		t.Error("Open logged nothing")
	}
}
