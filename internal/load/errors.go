package load

import (
	"errors"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// An Error is a reason why code could not be analysed.
type Error struct {
	Pos     token.Position // its file name is absolute, or empty
	Message string
}

var (
	listPosition = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)
	goStderr     = regexp.MustCompile(`(?s)^err: .*?: stderr: `)
)

func (prog *Program) listError(err packages.Error) Error {
	e := Error{Message: strings.TrimSpace(err.Msg)}
	if match := listPosition.FindStringSubmatch(err.Pos); match != nil {
		e.Pos.Filename = prog.abs(match[1])
		e.Pos.Line, _ = strconv.Atoi(match[2])
		e.Pos.Column, _ = strconv.Atoi(match[3])
	}
	return e
}

// goCommandError keeps the go command's own words, which name the remedy.
func goCommandError(err error) error {
	return errors.New(strings.TrimSpace(goStderr.ReplaceAllString(err.Error(), "")))
}

func (p *Package) fail(err error) { p.Errors = append(p.Errors, errorOf(err)) }

func errorOf(err error) Error {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// What follows a file's first syntax error is mostly its echo.
		return Error{list[0].Pos, "syntax error: " + list[0].Msg}
	}
	if typeErr, ok := errors.AsType[types.Error](err); ok {
		return Error{typeErr.Fset.Position(typeErr.Pos), strings.TrimSpace(typeErr.Msg)}
	}
	return Error{Message: err.Error()}
}
