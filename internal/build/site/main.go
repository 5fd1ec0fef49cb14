// Command site builds the page into web/, and with -dist also writes dist/.
// The Makefile runs it from the top of the checkout.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	dist := flag.String("dist", "", "also write the site and the one file to this `folder`")
	tidy := flag.Bool("wasmtidy", true, "rewrite the programs to be faster and smaller; false leaves them as Go links them")
	flag.Parse()
	err := Build(".", *tidy)
	if err == nil && *dist != "" {
		err = Dist(".", *dist)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
