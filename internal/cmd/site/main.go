// Command site builds the page into web/, and with -dist also writes dist/.
// The Makefile runs it from the top of the checkout.
package main

import (
	"flag"
	"fmt"
	"os"

	"fieldlab/internal/site"
)

func main() {
	dist := flag.String("dist", "", "also write the site and the one file to this `folder`")
	flag.Parse()
	err := site.Build(".")
	if err == nil && *dist != "" {
		err = site.Dist(".", *dist)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
