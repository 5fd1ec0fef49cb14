package sim

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// Kind describes a learner of your own, whose settings are an S.
type Kind[S any] struct {
	// Name is the learner's name in a link, as in a=mine: small letters, digits
	// and underscores. Label is its name in messages, and Name if it is empty.
	Name, Label string

	// Defaults are copied for each lane.
	Defaults S
	// Settings, if set, binds the keys of a link to the fields of such a copy.
	Settings func(*S) []Setting

	// New makes one learner. Its inputs will be scaled to run from −1 to 1, as
	// will the output of a data file, and every sample will be finite and of the
	// right length. All its randomness should come from the seed. New is called
	// from several goroutines at once.
	New func(inputs int, settings S, seed uint64) (learner.Regressor, error)
	// Load, if set, reads what the learner's MarshalJSON wrote. Without it,
	// its models can be neither saved nor copied.
	Load func(state []byte) (learner.Regressor, error)
}

// Setting is one key of a learner of your own. It can be given in a link, and swept.
type Setting struct{ row setting.Setting }

func bind(key string, field setting.Field) Setting {
	return Setting{setting.Setting{Key: key, Label: key, Field: field, Group: setting.OnCard, Slider: setting.Linear(field.Min, field.Max)}}
}

// Int binds a key to a whole number from low to high.
func Int(key string, field *int, low, high int) Setting {
	return bind(key, setting.Int(field, float64(low), float64(high)))
}

// Real binds a key to a number from low to high.
func Real(key string, field *float64, low, high float64) Setting {
	return bind(key, setting.Real(field, low, high))
}

// Choice binds a key to one of some names, which are spelt as Kind.Name is.
func Choice(key string, field *string, names ...string) Setting {
	options := make([]setting.Option, len(names))
	for i, name := range names {
		options[i] = setting.Option{Value: name, Label: name}
	}
	return bind(key, setting.Choice(field, options...))
}

// Register lets links run a learner of your own, in this program. It refuses a
// name that is taken, and defaults that its own Settings do not allow.
func Register[S any](k Kind[S]) error {
	if err := k.check(); err != nil {
		return fmt.Errorf("%w: learner %q: %w", learner.ErrSettings, k.Name, err)
	}
	entry := &kinds.Kind{
		Name: k.Name, Label: cmp.Or(k.Label, k.Name), Noun: "fields", Sees: kinds.AboutZero,
		Configure: func(f setting.Facts, _ *problem.Problem) kinds.Config {
			s := k.Defaults
			return kinds.Config{
				Settings: k.rows(&s),
				New: func(seed uint64) (learner.Learner, error) {
					r, err := k.New(f.Inputs, s, seed)
					return complete(r, f.Inputs, k.Load), err
				},
				FieldBytes: func() int { return 1 }, // its memory is its author's business
			}
		},
	}
	if k.Load != nil {
		entry.Load = func(state []byte) (learner.Learner, error) { return loadCompleted(state, k.Load) }
	}
	return kinds.Add(entry)
}

func (k Kind[S]) rows(s *S) (rows setting.Rows) {
	if k.Settings != nil {
		for _, own := range k.Settings(s) {
			rows = append(rows, &own.row)
		}
	}
	return rows
}

func (k Kind[S]) check() error {
	if k.New == nil {
		return errors.New("it needs a function New")
	}
	rows, names := k.rows(&k.Defaults), []string{k.Name}
	for _, s := range rows {
		if s.Key != "" && rows.Find(s.Key) != s {
			return fmt.Errorf("the key %s is bound twice", s.Key)
		}
		names = append(names, s.Key)
		for _, o := range s.Options {
			names = append(names, o.Value)
		}
	}
	for _, name := range names {
		if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			return fmt.Errorf("the name %q must be made of small letters, digits and underscores", name)
		}
	}
	return rows.Validate()
}
