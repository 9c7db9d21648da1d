package lua51

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) exprs(list []ast.Expr) {
	for i := range list {
		r.expr(&list[i])
	}
}

// expr rewrites the expressions in the given slots. A slot may be empty.
func (r *rewriter) expr(slots ...*ast.Expr) {
	for _, slot := range slots {
		if *slot != nil && r.enter(*slot) {
			*slot = r.rewritten(*slot)
			r.depth--
		}
	}
}

func (r *rewriter) rewritten(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.StringExpr:
		r.countLiteral(e)
	case *ast.NumberExpr:
		r.countLiteral(e)
		r.number(e)
	case *ast.AttrGetExpr:
		r.expr(&e.Object, &e.Key)
	case *ast.FuncCallExpr:
		r.expr(&e.Func, &e.Receiver)
		r.exprs(e.Args)
	case *ast.FunctionExpr:
		r.function(e)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.LogicalOpExpr:
		r.expr(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		r.expr(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.expr(&e.Lhs, &e.Rhs)
		if e.Operator == "%" {
			return callOperator(e, moduloOperator, e.Lhs, single(e.Rhs))
		}
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryLenOpExpr:
		r.expr(&e.Expr)
		return callOperator(e, lengthOperator, single(e.Expr))
	case *ast.UnaryMinusOpExpr:
		r.expr(&e.Expr)
	case *ast.UnaryNotOpExpr:
		r.expr(&e.Expr)
	}
	return expr
}

func (r *rewriter) countLiteral(e ast.Expr) {
	if r.literals++; r.literals > maxLiterals {
		r.refuse(e, "too many strings and numbers in one script: the limit is %d", maxLiterals)
	}
}

func (r *rewriter) function(e *ast.FunctionExpr) {
	if r.functions++; r.functions > maxFunctions {
		r.refuse(e, "too many functions in one script: the limit is %d", maxFunctions)
	}
	r.block(e.Stmts)
}

// number respells what the compiler would read as octal (0010) or as NaN (1e999, long hexadecimals).
func (r *rewriter) number(e *ast.NumberExpr) {
	value, ok := parseNumber(e.Value)
	if !ok {
		r.refuse(e, "malformed number")
	} else if len(e.Value) > 1 && e.Value[0] == '0' || math.IsInf(value, 0) {
		e.Value = strconv.FormatFloat(value, 'g', -1, 64)
	}
}

// concatenation turns a whole chain of .. into one call.
func (r *rewriter) concatenation(chain *ast.StringConcatOpExpr) ast.Expr {
	operands := append(make([]ast.Expr, 0, 4), chain.Lhs)
	last := chain.Rhs
	for is[*ast.StringConcatOpExpr](last) {
		link := last.(*ast.StringConcatOpExpr)
		operands, last = append(operands, link.Lhs), link.Rhs
	}
	operands = append(operands, single(last))
	r.exprs(operands)
	return callOperator(chain, concatOperator, operands...)
}

// constructor avoids the compiler's miscounting of list items, which it stores in batches of 50.
func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	items, miscounted := 0, false
	for i, field := range e.Fields {
		r.expr(&field.Key, &field.Value)
		if field.Key != nil {
			single(field.Value) // or its extra results would join the list
		}
		if field.Key == nil && (i < len(e.Fields)-1 || !isMultiple(field.Value)) {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			miscounted = true // the full batch would be stored a second time
		}
	}
	if items > maxLiterals {
		r.refuse(e, "too many items in one constructor: the limit is %d", maxLiterals)
	}
	if miscounted {
		return withExplicitIndexes(e)
	}
	return e
}

func withExplicitIndexes(e *ast.TableExpr) ast.Expr {
	items := 0
	for i, field := range e.Fields {
		if field.Key != nil {
			continue
		}
		items++
		index := at(field.Value, &ast.NumberExpr{Value: strconv.Itoa(items)})
		if i == len(e.Fields)-1 && isMultiple(field.Value) {
			e.Fields = e.Fields[:i]
			return callOperator(e, fillOperator, e, index, field.Value)
		}
		field.Key = index
	}
	return e
}

// isMultiple reports whether e gives all its values when it ends a list.
func isMultiple(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// single cuts e to one value, as brackets do.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

// callOperator calls a marker string, which [linkOperators] replaces with a function.
func callOperator(origin ast.Expr, marker string, args ...ast.Expr) ast.Expr {
	return at(origin, &ast.FuncCallExpr{Func: at(origin, &ast.StringExpr{Value: marker}), Args: args})
}
