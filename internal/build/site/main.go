// Command site builds the page into web/: the two WebAssembly programs, the shell that loads them, the same
// again as one file, the article and the manual. With -dist it also writes dist/.
// With -release it only packs what was built before. The Makefile runs it from the top of the checkout.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	dist := flag.String("dist", "", "also write the site and the one file to this `folder`")
	address := flag.String("address", "", "the `URL` at which the site will be published, for the previews of pasted links")
	tidy := flag.Bool("wasmtidy", true, "rewrite the programs to be faster and smaller; false leaves them as Go links them")
	release := flag.String("release", "", "write an archive to this `folder` for each argument, such as linux/amd64")
	flag.Parse()
	var err error
	if *release != "" {
		for _, system := range flag.Args() {
			err = errors.Join(err, Release(".", *release, system))
		}
	} else if err = Build(".", *tidy); err == nil && *dist != "" {
		err = Dist(".", *dist, *address)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
