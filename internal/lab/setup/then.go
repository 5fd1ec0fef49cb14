package setup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/formula"
	"fieldlab/internal/problem/target"
)

// thenField also takes a function's label, as the menu shows it, from a person who types it.
func (s *Setup) thenField() setting.Field {
	f := setting.Text(&s.Then, "a function's name, or a formula")
	f.Retype = func(text string) (string, error) {
		for _, named := range target.All() {
			if strings.EqualFold(named.Label, strings.TrimSpace(text)) {
				return named.Name, nil
			}
		}
		return text, nil
	}
	return f
}

// ThenLabel names what the target turns into, as the menu does.
func (s *Setup) ThenLabel() string {
	if f, found := target.Named(strings.ToLower(strings.TrimSpace(s.Then))); found {
		return f.Label
	}
	return s.Then
}

var errNeedsClasses = errors.New("classes can turn only into other classes, such as xor")

// then gives the targets that a problem's turn into. They take its inputs, over its domain.
func (s *Setup) then(p *problem.Problem) ([]problem.Target, error) {
	if f, found := target.Named(strings.ToLower(strings.TrimSpace(s.Then))); found {
		return namedThen(f, p)
	}
	if p.Classes != nil {
		return nil, errNeedsClasses
	}
	all, err := formula.ParseAll(s.Then)
	if err != nil {
		return nil, fmt.Errorf("it is neither a built-in function nor a formula: %w", err)
	}
	// A formula need not use every input.
	if err := alike(max(all[0].Inputs(), len(p.Inputs)), len(all), p); err != nil {
		return nil, err
	}
	return defined(all, p.Inputs)
}

func namedThen(f target.Function, p *problem.Problem) ([]problem.Target, error) {
	if f.Arm || f.World != nil {
		return nil, fmt.Errorf("%s has inputs and outputs of its own, and no other target can turn into it", f.Name)
	}
	if f.Classes == nil && p.Classes != nil {
		return nil, errNeedsClasses
	} else if f.Classes != nil && p.Classes == nil {
		return nil, errors.New("it has classes, and the target that turns into it has numbers")
	}
	inputs, eval := cmp.Or(f.Twist, f.Inputs), f.Eval
	if hidden, twisted := p.Hide(f.Eval); twisted && f.Inputs == 2 {
		inputs, eval = cmp.Or(f.Twist, len(p.Inputs)), hidden
	} else if f.Twist > 0 {
		eval, _ = problem.Twisted(f.Twist, 0, f.Eval).Hide(f.Eval)
	}
	if err := alike(inputs, 1, p); err != nil {
		return nil, err
	}
	return []problem.Target{eval}, problem.Function(p.Inputs, eval).CheckOutputs()
}

// alike refuses a target of other inputs or outputs than a problem's.
func alike(inputs, outputs int, p *problem.Problem) error {
	switch {
	case inputs != len(p.Inputs):
		return fmt.Errorf("it has %s, and the target that turns into it has %d", words.Count(inputs, "input"), len(p.Inputs))
	case outputs != len(p.Outputs):
		return fmt.Errorf("it has %s, and the target that turns into it has %d", words.Count(outputs, "output"), len(p.Outputs))
	}
	return nil
}
