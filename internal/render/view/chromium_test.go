package view_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/testenv"
)

// patience is how long anything may take on a busy machine.
const patience = 90 * time.Second

// A browser is one tab of a headless Chromium, driven by the DevTools protocol
// over a pair of pipes.
type browser struct {
	testing.TB
	commands, replyPipe *os.File
	replies             *bufio.Reader
	id                  int
	session             string
	loads               int // of documents

	complaints []string // console messages, exceptions and dialogs
	requests   []string // for anything but the pages that were opened
	opened     map[string]bool
}

func startBrowser(t testing.TB) *browser {
	if runtime.GOOS == "windows" {
		t.Skip("a child process cannot inherit pipes by number on Windows")
	}
	cmd := exec.Command(testenv.Tool(t, "chromium", "chromium-browser", "google-chrome"),
		"--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	b := &browser{TB: t, opened: map[string]bool{}}
	theirInput, commands, err := os.Pipe()
	b.check(err)
	replies, theirOutput, err := os.Pipe()
	b.check(err)
	b.commands, b.replyPipe, b.replies = commands, replies, bufio.NewReader(replies)
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	// With a pipe for its log, Wait also waits for the helpers that write to the profile.
	cmd.Stderr, cmd.WaitDelay = new(strings.Builder), 10*time.Second
	b.check(cmd.Start())
	theirInput.Close()
	theirOutput.Close()
	t.Cleanup(func() {
		commands.Close() // which ends Chromium
		defer time.AfterFunc(patience, func() { cmd.Process.Kill() }).Stop()
		cmd.Wait()
		replies.Close()
	})

	var target struct{ TargetID, SessionID string }
	b.check(json.Unmarshal(b.call("Target.createTarget", `{"url":"about:blank"}`), &target))
	b.check(json.Unmarshal(b.call("Target.attachToTarget", `{"targetId":%q,"flatten":true}`, target.TargetID), &target))
	b.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", `{}`)
	}
	b.resize(1280, 720)
	return b
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", `{"width":%d,"height":%d,"deviceScaleFactor":1,"mobile":false}`, width, height)
}

func (b *browser) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// call runs a command, and notes the events that come before its reply.
func (b *browser) call(method, params string, args ...any) json.RawMessage {
	b.Helper()
	b.id++
	_, err := fmt.Fprintf(b.commands, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", b.id, b.session, method, fmt.Sprintf(params, args...))
	b.check(err)
	for {
		message := b.receive()
		if message.Error != nil {
			b.Fatalf("%s: %s", method, message.Error)
		}
		if message.ID == b.id {
			return message.Result
		}
	}
}

// A message is a reply or an event.
type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) receive() (m message) {
	b.Helper()
	b.check(b.replyPipe.SetReadDeadline(time.Now().Add(patience)))
	text, err := b.replies.ReadBytes(0)
	b.check(err)
	b.check(json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.complaints = append(b.complaints, string(m.Params))
	case "Page.loadEventFired":
		b.loads++
	case "Network.requestWillBeSent":
		var event struct{ Request struct{ URL string } }
		b.check(json.Unmarshal(m.Params, &event))
		if !b.opened[event.Request.URL] {
			b.requests = append(b.requests, event.Request.URL)
		}
	}
	return m
}

// eval returns the value of a script, as text.
func (b *browser) eval(script string) string {
	b.Helper()
	quoted, err := json.Marshal("(async () => String(await (" + script + ")))()")
	b.check(err)
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	result := b.call("Runtime.evaluate", `{"expression":%s,"awaitPromise":true,"returnByValue":true}`, quoted)
	err = json.Unmarshal(result, &reply)
	if err != nil || reply.ExceptionDetails != nil {
		b.Fatalf("%s: %s", script, result)
	}
	return reply.Result.Value
}

// await waits until eval gives the wanted value for a script.
func await(t testing.TB, eval func(string) string, script, want string) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got := eval(script)
		if got == want {
			return
		}
		if time.Since(start) > patience {
			t.Fatalf("%s\ngot  %q\nwant %q", script, got, want)
		}
	}
}

func (b *browser) expect(script, want string) {
	b.Helper()
	await(b.TB, b.eval, script, want)
}

// settle waits until the page has done all that it was asked to. So a test can
// also expect that something has not happened.
func (b *browser) settle() { b.eval(`lastAction`) }

func fileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

// open loads a page afresh, and waits until it shows a function.
func (b *browser) open(path, fragment string) {
	b.Helper()
	b.opened[fileURL(path)], b.opened["about:blank"] = true, true
	b.navigate("about:blank")
	b.navigate(fileURL(path) + fragment)
	b.expect(`!!document.getElementById('title')?.textContent`, "true")
	b.settle()
}

// navigate returns once the new document has loaded.
func (b *browser) navigate(address string) {
	loads := b.loads
	b.call("Page.navigate", `{"url":%q}`, address)
	for b.loads == loads {
		b.receive()
	}
}

// click uses the mouse, just inside the top left corner of an element.
func (b *browser) click(element string) {
	b.Helper()
	b.clickAt(`(el => (el instanceof SVGElement || el.scrollIntoView({block: 'nearest'}), el.getBoundingClientRect()))(`+element+`)`, 4, 8)
}

// clickAt clicks at a distance from the x and y that a script gives.
func (b *browser) clickAt(point string, dx, dy int) {
	b.Helper()
	b.drag(fmt.Sprintf(`(p => ({x: p.x + %d, y: p.y + %d}))(%s)`, dx, dy, point), 0, 0)
}

func (b *browser) drag(point string, dx, dy float64) {
	b.Helper()
	var x, y float64
	_, err := fmt.Sscan(b.eval(`(p => p.x + ' ' + p.y)(`+point+`)`), &x, &y)
	b.check(err)
	const event = `{"type":%q,"x":%g,"y":%g,"button":"left","clickCount":1}`
	b.call("Input.dispatchMouseEvent", event, "mousePressed", x, y)
	if dx != 0 || dy != 0 {
		b.call("Input.dispatchMouseEvent", event, "mouseMoved", x+dx, y+dy)
	}
	b.call("Input.dispatchMouseEvent", event, "mouseReleased", x+dx, y+dy)
	b.settle()
}

func (b *browser) press(keys ...string) {
	b.Helper()
	for _, key := range keys {
		text := ""
		if len(key) == 1 {
			text = key
		}
		b.call("Input.dispatchKeyEvent", `{"type":"keyDown","key":%q,"text":%q}`, key, text)
		b.call("Input.dispatchKeyEvent", `{"type":"keyUp","key":%q}`, key)
	}
	b.settle()
}

func (b *browser) typeText(text string) { b.press(strings.Split(text, "")...) }
