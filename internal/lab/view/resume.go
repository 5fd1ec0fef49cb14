package view

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Resume names the model file that a page goes on from. The zero Resume names none.
type Resume struct {
	// Seen counts the samples that the model had learned.
	Seen              int
	Fingerprint, Name string
}

const resumeForm = "the samples that it has learned, its fingerprint and its name, with colons"

// String spells it for a link.
func (r Resume) String() string {
	if r.Name == "" {
		return ""
	}
	return fmt.Sprintf("%d:%s:%s", r.Seen, r.Fingerprint, r.Name)
}

// ParseResume reverses String.
func ParseResume(text string) (Resume, error) {
	if text == "" {
		return Resume{}, nil
	}
	parts := append(strings.SplitN(text, ":", 3), "", "")
	seen, err := strconv.Atoi(parts[0])
	if err != nil || seen < 0 || parts[2] == "" {
		return Resume{}, errors.New("it must be " + resumeForm)
	}
	return Resume{seen, parts[1], parts[2]}, nil
}

func (r *Resume) read(text string) error {
	parsed, err := ParseResume(text)
	if err == nil {
		*r = parsed
	}
	return err
}
