package hosts

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

type object = map[string]any

// A server is a language server that is asked one thing at a time.
type server struct {
	t      *testing.T
	in     io.Writer
	out    *textproto.Reader
	lastID int
	stop   func() // ahead of the test's end, to free its memory
}

// startServer runs the program on the module until the test ends.
func startServer(t *testing.T, program string, module shell.Shell, settings object) *server {
	t.Helper()
	cmd := module.Command(t, program)
	in, err := cmd.StdinPipe()
	shell.Check(t, err)
	out, err := cmd.StdoutPipe()
	shell.Check(t, err)
	shell.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it

	s := &server{t: t, in: in, out: textproto.NewReader(bufio.NewReader(out)), stop: func() { _ = cmd.Process.Kill() }}
	ask[object](s, "initialize", object{"rootUri": "file://" + module.Dir, "capabilities": object{}, "initializationOptions": settings})
	s.notify("initialized", object{})
	return s
}

func (s *server) send(message object) {
	s.t.Helper()
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	shell.Check(s.t, err)
	_, err = fmt.Fprintf(s.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	shell.Check(s.t, err)
}

func (s *server) notify(method string, params object) {
	s.t.Helper()
	s.send(object{"method": method, "params": params})
}

// ask sends a request, and skips the server's notifications until it answers.
func ask[Result any](s *server, method string, params object) Result {
	s.t.Helper()
	s.lastID++
	s.send(object{"id": s.lastID, "method": method, "params": params})
	for {
		header, err := s.out.ReadMIMEHeader()
		shell.Check(s.t, err)
		length, err := strconv.Atoi(header.Get("Content-Length"))
		shell.Check(s.t, err)
		body := make([]byte, length)
		_, err = io.ReadFull(s.out.R, body)
		shell.Check(s.t, err)
		var reply struct {
			Method string
			Result Result
			Error  *struct{ Message string }
		}
		shell.Check(s.t, json.Unmarshal(body, &reply))
		if reply.Error != nil {
			s.t.Fatalf("%s: %s", method, reply.Error.Message)
		}
		if reply.Method == "" {
			return reply.Result
		}
	}
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

// offset converts a position, whose Character counts UTF-16 units, to bytes.
func (p position) offset(text string) int {
	start := len(strings.Join(strings.SplitAfter(text, "\n")[:p.Line], ""))
	return start + len(string(utf16.Decode(utf16.Encode([]rune(text[start:]))[:p.Character])))
}
