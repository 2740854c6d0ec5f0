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

const patience = 60 * time.Second

// A browser is one tab of a headless Chromium, driven by the DevTools protocol
// over a pair of pipes.
type browser struct {
	testing.TB
	commands, replyPipe *os.File
	replies             *bufio.Reader
	id                  int
	session             string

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
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir())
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
	b.call("Emulation.setDeviceMetricsOverride", `{"width":1440,"height":900,"deviceScaleFactor":1,"mobile":false}`)
	return b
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
	b.check(b.replyPipe.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.replies.ReadBytes(0)
		b.check(err)
		var message struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		b.check(json.Unmarshal(text[:len(text)-1], &message))
		switch message.Method {
		case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded", "Page.javascriptDialogOpening":
			b.complaints = append(b.complaints, string(message.Params))
		case "Network.requestWillBeSent":
			var event struct{ Request struct{ URL string } }
			if b.check(json.Unmarshal(message.Params, &event)); !b.opened[event.Request.URL] {
				b.requests = append(b.requests, event.Request.URL)
			}
		}
		if message.Error != nil {
			b.Fatalf("%s: %s", method, message.Error)
		}
		if message.ID == b.id {
			return message.Result
		}
	}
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
	if err := json.Unmarshal(result, &reply); err != nil || reply.ExceptionDetails != nil {
		b.Fatalf("%s: %s", script, result)
	}
	return reply.Result.Value
}

// expect waits until a script has the wanted value.
func (b *browser) expect(script, want string) {
	b.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got := b.eval(script)
		if got == want {
			return
		}
		if time.Since(start) > patience/2 {
			b.Fatalf("%s\ngot  %q\nwant %q\n%s", script, got, want, b.complaints)
		}
	}
}

// open loads a page afresh, and waits until it shows a function.
func (b *browser) open(path, fragment string) {
	b.Helper()
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.opened[address], b.opened["about:blank"] = true, true
	b.call("Page.navigate", `{"url":"about:blank"}`)
	b.call("Page.navigate", `{"url":%q}`, address+fragment)
	b.expect(`!!document.getElementById('title')?.textContent`, "true")
}

// click uses the mouse, just inside the top left corner of an element.
func (b *browser) click(element string) {
	b.Helper()
	at := b.eval(`(r => '"x":' + (r.x + 4) + ',"y":' + (r.y + 8))((` + element + `).getBoundingClientRect())`)
	for _, action := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", `{"type":%q,%s,"button":"left","clickCount":1}`, action, at)
	}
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
}
