package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

const (
	defaultHost = "127.0.0.1"
	defaultPort = 8080
)

func serveCommand(args []string) error {
	flags := newFlags("serve")
	address := flags.String("addr", "", "")
	dirs, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	dir, err := siteDirectory(dirs)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot serve %s: there is no such directory", dir)
	}
	for _, name := range []string{"index.html", "build"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			tell("%s holds no built site (%s is missing); make build leaves one in web", dir, name)
			break
		}
	}
	listener, err := listen(*address)
	if err != nil {
		return err
	}
	if err := emitText(fmt.Sprintf("Serving %s at %s\n", dir, urlOf(listener))); err != nil {
		return err
	}
	return (&http.Server{Handler: site(dir), ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// siteDirectory is the one that is named, or else the page that came with the command.
func siteDirectory(named []string) (string, error) {
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return "", usagef("serve takes one directory at most, as in: fieldlab serve web")
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	// A release has it beside the command, and a checkout beside bin.
	for _, place := range []string{"site", "../web"} {
		dir := filepath.Join(filepath.Dir(self), place)
		if _, err := os.Stat(filepath.Join(dir, "build")); err == nil {
			return dir, nil
		}
	}
	return "", usagef("no folder site stands beside %s, so serve needs one directory, as in: fieldlab serve web", self)
}

func listen(address string) (net.Listener, error) {
	if address == "" {
		return listenFrom(defaultPort)
	}
	_, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return nil, usagef("--addr %s: it must be HOST:PORT, such as %s:%d", address, defaultHost, defaultPort)
	}
	listener, err := net.Listen("tcp", address)
	if inner, found := errors.AsType[*net.OpError](err); found {
		err = fmt.Errorf("cannot serve at %s: %w", address, inner.Err)
	}
	return listener, err
}

// listenFrom takes the first free port on loopback, counting up.
func listenFrom(first int) (listener net.Listener, err error) {
	const tries = 100
	for port := first; port < first+tries; port++ {
		if listener, err = net.Listen("tcp", net.JoinHostPort(defaultHost, strconv.Itoa(port))); err == nil {
			return listener, nil
		}
	}
	return nil, fmt.Errorf("no port from %d to %d is free; name one with --addr: %w", first, first+tries-1, err)
}

func urlOf(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.ParseIP(defaultHost)
	}
	return "http://" + address.String() + "/"
}

// contentTypes are those that a browser insists on. Package mime would take them from Windows' registry, where they are often wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".wasm": "application/wasm",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
}

// site serves files as the plainest static host would, compressing nothing.
func site(dir string) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // a new build shows on reloading
		if kind, fixed := contentTypes[filepath.Ext(r.URL.Path)]; fixed {
			w.Header().Set("Content-Type", kind)
		}
		files.ServeHTTP(w, r)
	})
}
