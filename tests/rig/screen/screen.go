//go:build unix

// Package screen gives a test a desktop of its own: an X server, a window manager, a session bus and an
// accessibility bus. Nothing of the desktop that the tests were started from is read or changed.
package screen

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// The screen's size, in pixels.
const (
	Width  = 1280
	Height = 800
)

// patience is how long anything may take on a loaded machine.
const patience = time.Minute

// sessionBus starts no service on demand, so no portal, keyring or settings daemon outlives a test.
const sessionBus = `<busconfig><type>session</type><listen>unix:path=%s/bus</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>`

// A Screen is one desktop. It ends with its test.
type Screen struct {
	t   testing.TB
	dir string
	env []string

	// EndDisplay and EndAccessibility end the X server and the accessibility bus early.
	EndDisplay, EndAccessibility func()
}

// Start returns a desktop that is ready for windows, with accessibility switched on.
func Start(t testing.TB) *Screen {
	t.Helper()
	for _, program := range []string{"Xvfb", "dbus-daemon", "dbus-send", "openbox", "xdotool", launcher} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed; .ci/tools.sh lists the packages", program)
		}
	}
	dir, err := os.MkdirTemp("", "screen") //nolint:usetesting // a test's folder is too long a path for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	s := &Screen{t: t, dir: dir, env: []string{
		"XDG_RUNTIME_DIR=" + dir, "XDG_CONFIG_HOME=" + dir + "/config", "XDG_DATA_HOME=" + dir + "/data", "XDG_CACHE_HOME=" + dir + "/cache",
		"GSETTINGS_BACKEND=memory", "GIO_USE_VFS=local", "GDK_BACKEND=x11", "WAYLAND_DISPLAY=", "AT_SPI_BUS_ADDRESS=", "NO_AT_BRIDGE=0",
		"LC_ALL=C.UTF-8", "LANGUAGE=",
	}}

	var number, address string
	number, s.EndDisplay = s.announced("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height))
	s.env = append(s.env, "DISPLAY=:"+number)

	config := filepath.Join(dir, "bus.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, sessionBus, dir), 0o600); err != nil {
		t.Fatal(err)
	}
	address, _ = s.announced("dbus-daemon", "--nofork", "--config-file", config, "--print-address=3")
	s.env = append(s.env, "DBUS_SESSION_BUS_ADDRESS="+address)

	s.EndAccessibility = s.Launch(s.Command(launcher, "--launch-immediately", "--a11y=1"))
	managed := filepath.Join(dir, "managed")
	s.Launch(s.Command("openbox", "--sm-disable", "--startup", "touch "+managed))
	s.Await("the accessibility bus", func() bool { return s.send("org.a11y.Bus.GetAddress") == nil })
	s.Await("the window manager", func() bool { _, err := os.Stat(managed); return err == nil })
	return s
}

// launcher is where Debian keeps the program that owns org.a11y.Bus.
const launcher = "/usr/libexec/at-spi-bus-launcher"

// Env returns what to add to a program's environment, last, to put it on this desktop.
func (s *Screen) Env() []string { return slices.Clone(s.env) }

// Enter puts the test's own process on this desktop. Such a test cannot be parallel.
func (s *Screen) Enter() {
	for _, pair := range s.env {
		name, value, _ := strings.Cut(pair, "=")
		s.t.Setenv(name, value)
	}
}

// Command returns a program on this desktop, in a process group that is ended with the test. Its home is empty.
func (s *Screen) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"HOME=" + s.dir}, s.env)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	s.t.Cleanup(func() {
		// A group's id is free for another's use once the group is empty.
		if cmd.Process != nil && cmd.Process.Signal(syscall.Signal(0)) == nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
	})
	return cmd
}

// Launch starts a [Screen.Command] in the background. The function that it returns ends its group, as the test's end does.
func (s *Screen) Launch(cmd *exec.Cmd) (end func()) {
	s.t.Helper()
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	end = sync.OnceFunc(func() {
		group := -cmd.Process.Pid
		// Asked first, so that a server removes its socket.
		_ = syscall.Kill(group, syscall.SIGTERM)
		defer time.AfterFunc(3*time.Second, func() { _ = syscall.Kill(group, syscall.SIGKILL) }).Stop()
		_ = cmd.Wait()
		_ = syscall.Kill(group, syscall.SIGKILL)
	})
	s.t.Cleanup(end)
	return end
}

// announced launches a server, and returns the line that it writes to descriptor 3 when it is ready.
func (s *Screen) announced(name string, args ...string) (line string, end func()) {
	s.t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		s.t.Fatal(err)
	}
	defer r.Close()
	var said strings.Builder
	cmd := s.Command(name, args...)
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{w}, &said, time.Second
	end = s.Launch(cmd)
	w.Close()
	_ = r.SetReadDeadline(time.Now().Add(patience))
	if line, err = bufio.NewReader(r).ReadString('\n'); err != nil {
		end()
		s.t.Fatalf("%s did not start: %v\n%s", name, err, &said)
	}
	return strings.TrimSpace(line), end
}

// Xdotool runs xdotool, which must succeed, and returns what it printed.
func (s *Screen) Xdotool(args ...string) string {
	s.t.Helper()
	var out strings.Builder
	cmd := s.Command("xdotool", args...)
	cmd.Stdout, cmd.Stderr = &out, &out
	err := cmd.Start()
	if err == nil {
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		err = cmd.Wait()
	}
	if err != nil {
		s.t.Fatalf("xdotool %q: %v\n%s", args, err, &out)
	}
	return strings.TrimSpace(out.String())
}

// Window waits for a visible window whose title matches a regular expression, and returns its id.
func (s *Screen) Window(title string) (id string) {
	s.t.Helper()
	s.Await("a window named "+title, func() bool {
		out, _ := s.Command("xdotool", "search", "--onlyvisible", "--name", title).Output()
		id, _, _ = strings.Cut(string(out), "\n")
		return id != ""
	})
	return id
}

// SetAccessibility switches accessibility on or off, as a person does in the desktop's settings.
func (s *Screen) SetAccessibility(on bool) {
	s.t.Helper()
	if err := s.send("org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled", fmt.Sprint("variant:boolean:", on)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *Screen) send(call ...string) error {
	return s.Command("dbus-send", append([]string{"--session", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"}, call...)...).Run()
}

// Await waits until something is so.
func (s *Screen) Await(what string, so func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !so(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("waited %v for %s", patience, what)
		}
	}
}
