package resttimeout

import (
	"errors"
	"fmt"
	"go/token"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
)

// A duration is the value of the timeout option.
type duration time.Duration

func (d *duration) String() string { return time.Duration(*d).String() }

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		return err
	}
	if parsed <= 0 || parsed%time.Millisecond != 0 {
		return errors.New("a timeout must be positive, and in whole milliseconds")
	}
	*d = duration(parsed)
	return nil
}

// spell writes the duration as Go code, in the largest unit that it is a multiple of.
func (d *duration) spell(fix *edit.Fix, at token.Pos) string {
	value, size, unit := time.Duration(*d), time.Millisecond, "Millisecond"
	switch {
	case value%time.Minute == 0:
		size, unit = time.Minute, "Minute"
	case value%time.Second == 0:
		size, unit = time.Second, "Second"
	}
	if unit = fix.Qualified(at, "time", unit); value == size {
		return unit
	}
	return fmt.Sprintf("%d * %s", value/size, unit)
}
