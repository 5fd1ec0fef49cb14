package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

func versionCommand(args []string) error {
	others, err := parseFlags(newFlags("version"), args)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return usagef("version takes no arguments")
	}
	info, _ := debug.ReadBuildInfo() // every build of a module has it
	return emitText(fmt.Sprintf("fieldlab %s, %s %s/%s\n", origin(info), runtime.Version(), runtime.GOOS, runtime.GOARCH))
}

// origin names the source that a build was made from. Go gives it the tag as its
// version, or else the commit's date, and adds +dirty if files had been changed.
func origin(info *debug.BuildInfo) string {
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			return info.Main.Version + ", commit " + s.Value
		}
	}
	return "of an unknown commit (it was not built in a git clone)"
}
