//go:build cgo

package telemetry_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"os/exec"
	"regexp"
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
	for sender := 0; sender < nSenders; sender++ {
		senders.Add(1)
		go func(item *telemetry.Item, first int) {
			defer senders.Done()
			for n := first; n < first+nEach; n++ {
				item.Seq, item.Text = int64(n), fmt.Sprint("step ", n)
				expect(t, exporter, item, telemetry.Taken)
			}
		}(toolCall(), sender*nEach)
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
	for n := 0; n < 300; n++ {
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
