// Command site builds the page into web/: the two WebAssembly programs, the shell that loads them, the same
// again as one file, the article and the manual. With -dist it also writes dist/.
// With -release or -wheel it only packs what was built before. The Makefile runs it from the top of the checkout.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
)

func main() {
	dist := flag.String("dist", "", "also write the site and the one file to this `folder`")
	address := flag.String("address", "", "the `URL` at which the site will be published, for the previews of pasted links")
	tidy := flag.Bool("wasmtidy", true, "rewrite the programs to be faster and smaller; false leaves them as Go links them")
	release := flag.String("release", "", "write an archive to this `folder` for each argument, such as linux/amd64")
	wheel := flag.String("wheel", "", "write a Python wheel to this `folder` for each argument, or else for this system")
	flag.Parse()
	var err error
	if pack, out := Release, cmp.Or(*wheel, *release); out != "" {
		if *wheel != "" {
			pack = Wheel
		}
		systems := flag.Args()
		if len(systems) == 0 {
			systems = []string{runtime.GOOS + "/" + runtime.GOARCH}
		}
		for _, system := range systems {
			err = errors.Join(err, pack(".", out, system))
		}
	} else if err = Build(".", *tidy); err == nil && *dist != "" {
		err = Dist(".", *dist, *address)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
