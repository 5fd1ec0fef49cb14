package main

import (
	"bufio"
	"io"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

// serve starts a server on a free port, and gives its URL and a way to stop it.
func (d workdir) serve(args ...string) (url string, stop func() ending) {
	reader, writer, err := os.Pipe()
	d.must(err)
	defer reader.Close()
	cmd := d.command(append(args, "--addr", "127.0.0.1:0")...)
	cmd.Stdout = writer
	wait := d.start(cmd)
	writer.Close()
	line, err := bufio.NewReader(reader).ReadString('\n')
	if err != nil {
		d.Fatalf("no URL was printed: %+v", wait())
	}
	_, url, _ = strings.Cut(line, " at ")
	return strings.TrimSpace(url), func() ending {
		d.must(cmd.Process.Kill())
		return wait()
	}
}

func TestServeGivesFilesAsTheyAre(t *testing.T) {
	d := newWorkdir(t)
	for _, name := range []string{"index.html", "build/app.js", "build/view.wasm", "build/view.wasm.gz"} {
		d.write("site/"+name, "content of "+name)
	}
	url, stop := d.serve("serve", "site")
	for path, kind := range map[string]string{"": "text/html", "build/view.wasm": "application/wasm", "build/view.wasm.gz": ""} {
		response, err := http.Get(url + path)
		d.must(err)
		body, err := io.ReadAll(response.Body)
		d.must(err)
		response.Body.Close()
		d.says(string(body), "content of "+path)
		d.says(response.Header.Get("Content-Type"), kind)
		if response.Uncompressed || response.Header.Get("Content-Encoding") != "" {
			t.Errorf("%s has a Content-Encoding", path)
		}
	}
	d.fails(d.try("serve", "site", "--addr", strings.Trim(strings.TrimPrefix(url, "http:"), "/")), 1, "cannot serve at")
	if end := stop(); end.stderr != "" {
		t.Errorf("a built site gets the warning %q", end.stderr)
	}
	_, stop = d.serve("serve", ".")
	d.says(stop().stderr, "no built site")
}

func TestATakenPortIsPassedOver(t *testing.T) {
	d := newWorkdir(t)
	taken, err := listen("127.0.0.1:0")
	d.must(err)
	defer taken.Close()
	port := taken.Addr().(*net.TCPAddr).Port
	next, err := listenFrom(port)
	d.must(err)
	defer next.Close()
	if got := next.Addr().(*net.TCPAddr); got.Port <= port || !got.IP.IsLoopback() {
		t.Errorf("after port %d comes %v", port, got)
	}
}

func TestServeTakesNoScriptsTypeFromTheSystem(t *testing.T) {
	d := newWorkdir(t)
	d.write("fieldlab.mjs", "export {};")
	d.must(mime.AddExtensionType(".mjs", "text/plain"))
	response := httptest.NewRecorder()
	site(d.path("")).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/fieldlab.mjs", nil))
	d.says(response.Header().Get("Content-Type"), "text/javascript")
}
