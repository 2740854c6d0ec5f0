package view_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/testenv"
)

// preferences keep Firefox off the network, and let it choose a free port.
var preferences = map[string]string{
	"marionette.port": "0",

	"app.normandy.enabled":                       "false",
	"app.update.disabledForTesting":              "true",
	"app.update.enabled":                         "false",
	"browser.newtabpage.enabled":                 "false",
	"browser.region.network.url":                 `""`,
	"browser.region.update.enabled":              "false",
	"browser.safebrowsing.downloads.enabled":     "false",
	"browser.safebrowsing.malware.enabled":       "false",
	"browser.safebrowsing.phishing.enabled":      "false",
	"browser.search.update":                      "false",
	"browser.startup.homepage_override.mstone":   `"ignore"`,
	"browser.startup.page":                       "0",
	"datareporting.healthreport.uploadEnabled":   "false",
	"datareporting.policy.dataSubmissionEnabled": "false",
	"datareporting.usage.uploadEnabled":          "false",
	"dom.push.connection.enabled":                "false",
	"extensions.getAddons.cache.enabled":         "false",
	"extensions.systemAddon.update.enabled":      "false",
	"extensions.update.enabled":                  "false",
	"media.gmp-manager.updateEnabled":            "false",
	"network.captive-portal-service.enabled":     "false",
	"network.connectivity-service.enabled":       "false",
	"network.dns.disabled":                       "true",
	"network.trr.mode":                           "5",
	"services.settings.server":                   `"data:,#remote-settings-dummy/v1"`,
	"toolkit.telemetry.enabled":                  "false",
	"toolkit.telemetry.unified":                  "false",
}

// A firefox is a headless Firefox, driven by its Marionette protocol.
type firefox struct {
	testing.TB
	conn    net.Conn
	replies *bufio.Reader
}

func startFirefox(t testing.TB) *firefox {
	f, profile := &firefox{TB: t}, t.TempDir()
	var settings strings.Builder
	for name, value := range preferences {
		fmt.Fprintf(&settings, "user_pref(%q, %s);\n", name, value)
	}
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings.String()), 0o666))
	cmd := exec.Command(testenv.Tool(t, "firefox-esr", "firefox"), "--headless", "--no-remote", "--marionette", "--profile", profile, "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	// With a pipe for its log, Wait also waits for the helpers that write to the profile.
	cmd.Stderr, cmd.WaitDelay = new(strings.Builder), 10*time.Second
	f.check(cmd.Start())
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
	})

	var port []byte
	await(t, func(path string) string {
		port, _ = os.ReadFile(path)
		return fmt.Sprint(len(port) > 0)
	}, filepath.Join(profile, "MarionetteActivePort"), "true")
	var err error
	f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	f.check(err)
	t.Cleanup(func() { f.conn.Close() })
	f.replies = bufio.NewReader(f.conn)
	f.read() // its greeting
	f.call("WebDriver:NewSession", `{}`)
	return f
}

func (f *firefox) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// read returns a message, which follows its length and a colon.
func (f *firefox) read() []byte {
	f.check(f.conn.SetReadDeadline(time.Now().Add(patience)))
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	f.check(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	f.check(err)
	return message
}

func (f *firefox) call(command, params string, args ...any) json.RawMessage {
	f.Helper()
	message := fmt.Sprintf(`[0,1,%q,%s]`, command, fmt.Sprintf(params, args...))
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	f.check(err)
	var reply [4]json.RawMessage // its kind, its id, an error and a result
	f.check(json.Unmarshal(f.read(), &reply))
	if string(reply[2]) != "null" {
		f.Fatalf("%s: %s", command, reply[2])
	}
	return reply[3]
}

func (f *firefox) eval(script string) string {
	f.Helper()
	var result struct{ Value string }
	f.check(json.Unmarshal(f.call("WebDriver:ExecuteScript", `{"script":%q,"args":[]}`, "return String("+script+")"), &result))
	return result.Value
}

func (f *firefox) expect(script, want string) {
	f.Helper()
	await(f.TB, f.eval, script, want)
}

func (f *firefox) click(selector string) {
	f.Helper()
	var found struct{ Value map[string]string }
	f.check(json.Unmarshal(f.call("WebDriver:FindElement", `{"using":"css selector","value":%q}`, selector), &found))
	for _, id := range found.Value {
		f.call("WebDriver:ElementClick", `{"id":%q}`, id)
	}
}

func TestFirefox(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs a browser")
	}
	t.Parallel()
	page := fileURL(view(t, "page.html", "testdata/kernels.ll"))
	f := startFirefox(t)
	f.call("WebDriver:Navigate", `{"url":%q}`, page)
	f.expect(texts("#title, #rows .name, .block:first-of-type .label")+".startsWith('report | scale | twice | report')", "true")
	f.expect(line(9)+`.nextSibling.textContent`, "    flush(); // </script><img src=x onerror=alert(3)> &amp;")

	f.call("WebDriver:Navigate", `{"url":"about:blank"}`)
	f.call("WebDriver:Navigate", `{"url":%q}`, page+"#function=scale&loop=for.body")
	f.expect(texts(selection+", .lit > .number"), "scale | 18 | loop %for.body")
	f.click("#tree > :first-child > .name")
	f.expect(texts(selection), "scale | loop %vector.body")
	f.click("#rows > :first-child")
	f.expect(texts(selection), "report")
	f.click("#fold-all")
	f.expect(`document.querySelectorAll('.folded').length`, "1")

	f.eval(`history.back()`)
	f.expect(texts(selection), "scale | loop %vector.body")
	f.eval(`history.back()`)
	f.expect(texts(selection), "scale | loop %for.body")
}
