// Package powershell parses the syntax that Windows PowerShell 5.1 and PowerShell 7 share, and the && and || of 7.
//
// It finds every command and its arguments. It is lenient with expressions: it keeps their terms in
// a flat list, knows no precedence, and accepts some text that PowerShell refuses.
package powershell

import (
	"errors"
	"fmt"
)

// ErrLimit is the error for a text that is nested too deeply or has too many parts.
var ErrLimit = errors.New("too complex")

const (
	maxNesting = 100
	maxNodes   = 500_000
)

// SyntaxError says where and why a text cannot be parsed.
type SyntaxError struct {
	Line, Column int // counted from 1
	Text         string
	Bash         bool // the fault is a piece of bash, such as a heredoc
	Unread       int  // the offset at which the statements that were parsed end
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Text) }

// Statement is a pipeline, an assignment or a compound statement.
type Statement struct {
	Line  int
	After string // "&&" or "||", if that joins it to the one before

	Pipeline []Command

	Target *Node // what an assignment sets
	Adds   bool  // with += or the like
	Value  []Statement

	Clauses []Clause
}

// Clause is one part of a compound statement, such as its if, else, try or foreach.
type Clause struct {
	Keyword    string   // in lower case
	Name       string   // of a function, or of the variable of a foreach
	Parameters []string // of a function or param
	Head       []Statement
	HeadSource string // what stands in its parentheses
	Body       []Statement
}

// Command is one stage of a pipeline.
type Command struct {
	Line       int
	Words      []*Node // the name and the arguments
	Expression *Node   // in their place
	Redirects  []Redirect
}

// Redirect sends a stream to a file. One that merges two streams, as 2>&1 does, is left out.
type Redirect struct {
	Stream string // "" for the output, a digit, or * for all
	Append bool
	Target *Node
}

// Node is an argument, an expression or a part of one.
type Node struct {
	Kind   Kind
	Text   string
	Source string
	Parts  []*Node
	Body   []Statement
}

// Kind says which fields of a Node are set.
type Kind int

// The kinds of Node.
const (
	Bare      Kind = iota // Text, without any quotes: a word or a number
	Quoted                // Text
	Parameter             // -Text, with the value after a colon as Parts[0]
	Variable              // $Text or @Text
	Joined                // one string of Parts, as in "a $b"
	List                  // Parts, with commas between them
	Group                 // (Body), $(Body) or @(Body)
	Block                 // {Body}
	Table                 // @{…}, whose values are Body
	Type                  // [Text]
	Member                // Parts[0].Text or Parts[0]::Text
	Call                  // Parts[0].Text(Body) or Parts[0]::Text(Body)
	Index                 // Parts[0][Body]
	Operator              // Text, in lower case
	Terms                 // Parts: the operands and operators of an expression
)
