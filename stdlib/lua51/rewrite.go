package lua51

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// rewriter changes a syntax tree, in place, into one that gopher-lua compiles correctly.
// The locals that it adds have names in brackets, which no script can write.
type rewriter struct {
	file  string
	fault *Error // the first reason to refuse the chunk

	depth, functions, literals int
	breaks                     int // of the innermost loop
}

func (r *rewriter) refuse(where ast.PositionHolder, format string, args ...any) {
	if r.fault == nil {
		r.fault = &Error{File: r.file, Line: where.Line(), Text: fmt.Sprintf(format, args...)}
	}
}

// enter goes one level down the tree, unless that is too deep for the compiler's recursion.
func (r *rewriter) enter(node ast.PositionHolder) bool {
	if r.depth == maxNesting {
		r.refuse(node, "code nested too deeply: the limit is %d levels", maxNesting)
		return false
	}
	r.depth++
	return true
}

func (r *rewriter) block(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		if r.enter(stmt) {
			stmts[i] = r.stmt(stmt)
			r.depth--
		}
	}
}

func (r *rewriter) stmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		r.exprs(s.Lhs)
		r.exprs(s.Rhs)
		if !isPlainAssignment(s) {
			return assignThroughLocals(s)
		}
	case *ast.LocalAssignStmt:
		r.exprs(s.Exprs)
		// `local f = function` is compiled like `local function f`, which alone has a last line,
		// so the body would see the new f. A second value prevents that.
		if len(s.Exprs) == 1 && is[*ast.FunctionExpr](s.Exprs[0]) && s.LastLine() == 0 {
			s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
		}
	case *ast.FuncCallStmt:
		r.expr(&s.Expr)
	case *ast.FuncDefStmt:
		r.expr(&s.Name.Func, &s.Name.Receiver)
		r.function(s.Func)
	case *ast.ReturnStmt:
		r.exprs(s.Exprs)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.expr(&s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.WhileStmt:
		r.expr(&s.Condition)
		s.Condition = withoutLeadingJump(s.Condition)
		s.Stmts = r.loopBody(s, s.Stmts)
	case *ast.RepeatStmt:
		s.Stmts = r.loopBody(s, s.Stmts)
		r.expr(&s.Condition)
	case *ast.NumberForStmt:
		r.expr(&s.Init, &s.Limit, &s.Step)
		s.Stmts = r.loopBody(s, s.Stmts)
	case *ast.GenericForStmt:
		r.exprs(s.Exprs)
		s.Stmts = r.loopBody(s, s.Stmts)
		if len(s.Exprs) > 1 || !isPlainCall(s.Exprs[0]) {
			return iterateThroughLocals(s)
		}
	case *ast.BreakStmt:
		r.breaks++
	case *ast.GotoStmt, *ast.LabelStmt: // accepted by the parser, but a goto detaches closures
		r.refuse(s, "Lua 5.1 has no goto: use if, break or return")
	}
	return stmt
}

// isPlainAssignment reports whether the compiler gets s right. It writes a local before it has
// read all values, and uses the local as scratch space for and, or, (...) and (f()).
func isPlainAssignment(s *ast.AssignStmt) bool {
	if len(s.Lhs) > 1 || len(s.Rhs) > 1 {
		return false
	}
	if !is[*ast.IdentExpr](s.Lhs[0]) {
		return true
	}
	switch value := s.Rhs[0].(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		return false
	case *ast.FuncCallExpr:
		return !value.AdjustRet
	}
	return true
}

// assignThroughLocals reads tables, keys and values into fresh locals, then stores one by one.
func assignThroughLocals(s *ast.AssignStmt) ast.Stmt {
	read := at(s, &ast.LocalAssignStmt{})
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			read.Exprs = append(read.Exprs, field.Object, field.Key)
			field.Object, field.Key = declare(read), declare(read)
		}
	}
	read.Exprs = append(read.Exprs, s.Rhs...)
	stmts := append(make([]ast.Stmt, 0, 1+len(s.Lhs)), read)
	for _, target := range s.Lhs {
		stmts = append(stmts, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{declare(read)}}))
	}
	slices.Reverse(stmts[1:]) // Lua stores from right to left
	return at(s, &ast.DoBlockStmt{Stmts: stmts})
}

// isPlainCall reports whether e is like f(...), a.b(...) or a.b:c(...).
func isPlainCall(e ast.Expr) bool {
	call, ok := e.(*ast.FuncCallExpr)
	if !ok || call.AdjustRet {
		return false
	}
	head := call.Func
	if head == nil {
		head = call.Receiver
	}
	if field, ok := head.(*ast.AttrGetExpr); ok && is[*ast.StringExpr](field.Key) {
		head = field.Object
	}
	return is[*ast.IdentExpr](head)
}

// iterateThroughLocals evaluates the list of a for-in loop before it. In place, the list is
// adjusted to the number of loop variables rather than three, and nested calls overwrite each other.
func iterateThroughLocals(s *ast.GenericForStmt) ast.Stmt {
	read := at(s, &ast.LocalAssignStmt{Exprs: s.Exprs})
	s.Exprs = []ast.Expr{declare(read), declare(read), declare(read)}
	return at(s, &ast.DoBlockStmt{Stmts: []ast.Stmt{read, s}})
}

// loopBody rewrites the body of a loop and opens it with a local.
// A jump back to another jump goes astray, so the body must not start with one.
func (r *rewriter) loopBody(loop ast.Stmt, body []ast.Stmt) []ast.Stmt {
	outerBreaks, functionsBefore := r.breaks, r.functions
	r.breaks = 0
	r.block(body)
	leavesClosures := r.breaks > 0 && r.functions > functionsBefore
	r.breaks = outerBreaks

	first := at(loop, &ast.LocalAssignStmt{})
	if self := declare(first); leavesClosures {
		// break closes upvalues only if one belongs to the loop's outermost block, so make one.
		capture := []ast.Stmt{at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{self}})}
		first.Exprs = []ast.Expr{at(loop, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: capture})}
	}
	return slices.Insert(body, 0, ast.Stmt(first))
}

// withoutLeadingJump gives `nil == nil and condition`, since a while loop jumps back to its condition.
func withoutLeadingJump(condition ast.Expr) ast.Expr {
	null := at(condition, &ast.NilExpr{})
	always := at(condition, &ast.RelationalOpExpr{Operator: "==", Lhs: null, Rhs: null})
	return at(condition, &ast.LogicalOpExpr{Operator: "and", Lhs: always, Rhs: condition})
}

// declare adds a name to a local statement and returns a use of it.
func declare(s *ast.LocalAssignStmt) ast.Expr {
	name := "(" + strconv.Itoa(len(s.Names)) + ")"
	s.Names = append(s.Names, name)
	return at(s, &ast.IdentExpr{Value: name})
}

// at gives a new node the line of the one that it stands for.
func at[T ast.PositionHolder](origin ast.PositionHolder, node T) T {
	node.SetLine(origin.Line())
	node.SetLastLine(origin.Line())
	return node
}

func is[T ast.Expr](e ast.Expr) bool {
	_, ok := e.(T)
	return ok
}
