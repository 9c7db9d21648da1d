package lua51

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

func mathLibrary(ls *lua.LState) *lua.LTable {
	source := rand.NewPCG(rand.Uint64(), 0)
	return library(ls, func(name string) lua.LValue {
		switch name {
		case "huge":
			return lua.LNumber(math.Inf(1))
		case "pi":
			return lua.LNumber(math.Pi)
		case "random":
			return function(func(ls *lua.LState) int { return mathRandom(ls, rand.New(source)) })
		case "randomseed":
			return function(func(ls *lua.LState) int {
				source.Seed(uint64(checkInt(ls, 1)), 0)
				return 0
			})
		}
		return find(mathFunctions, name)
	})
}

var mathFunctions = []entry{
	{"abs", func(ls *lua.LState) int { return unary(ls, math.Abs) }},
	{"acos", func(ls *lua.LState) int { return unary(ls, math.Acos) }},
	{"asin", func(ls *lua.LState) int { return unary(ls, math.Asin) }},
	{"atan", func(ls *lua.LState) int { return unary(ls, math.Atan) }},
	{"atan2", func(ls *lua.LState) int { return binary(ls, math.Atan2) }},
	{"ceil", func(ls *lua.LState) int { return unary(ls, math.Ceil) }},
	{"cos", func(ls *lua.LState) int { return unary(ls, math.Cos) }},
	{"cosh", func(ls *lua.LState) int { return unary(ls, math.Cosh) }},
	{"deg", func(ls *lua.LState) int { return give(ls, lua.LNumber(checkNumber(ls, 1)/radiansPerDegree)) }},
	{"exp", func(ls *lua.LState) int { return unary(ls, math.Exp) }},
	{"floor", func(ls *lua.LState) int { return unary(ls, math.Floor) }},
	{"fmod", func(ls *lua.LState) int { return binary(ls, math.Mod) }},
	{"frexp", mathFrexp},
	{"ldexp", func(ls *lua.LState) int {
		return give(ls, lua.LNumber(math.Ldexp(checkNumber(ls, 1), checkInt(ls, 2))))
	}},
	{"log", func(ls *lua.LState) int { return unary(ls, math.Log) }},
	{"log10", func(ls *lua.LState) int { return unary(ls, log10) }},
	{"max", func(ls *lua.LState) int { return extreme(ls, 1) }},
	{"min", func(ls *lua.LState) int { return extreme(ls, -1) }},
	{"modf", mathModf},
	{"pow", func(ls *lua.LState) int { return binary(ls, math.Pow) }},
	{"rad", func(ls *lua.LState) int { return give(ls, lua.LNumber(checkNumber(ls, 1)*radiansPerDegree)) }},
	{"sin", func(ls *lua.LState) int { return unary(ls, math.Sin) }},
	{"sinh", func(ls *lua.LState) int { return unary(ls, math.Sinh) }},
	{"sqrt", func(ls *lua.LState) int { return unary(ls, math.Sqrt) }},
	{"tan", func(ls *lua.LState) int { return unary(ls, math.Tan) }},
	{"tanh", func(ls *lua.LState) int { return unary(ls, math.Tanh) }},
}

const radiansPerDegree = math.Pi / 180

func unary(ls *lua.LState, f func(float64) float64) int {
	return give(ls, lua.LNumber(f(checkNumber(ls, 1))))
}

func binary(ls *lua.LState, f func(a, b float64) float64) int {
	return give(ls, lua.LNumber(f(checkNumber(ls, 1), checkNumber(ls, 2))))
}

// log10 is exact for powers of ten. Go's falls just short for some, which breaks counting digits.
func log10(x float64) float64 {
	log := math.Log10(x)
	if whole := math.Round(log); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return log
}

// extreme gives the greatest argument for sign 1, and the least for -1.
func extreme(ls *lua.LState, sign float64) int {
	best := checkNumber(ls, 1)
	for i := 2; i <= ls.GetTop(); i++ {
		if n := checkNumber(ls, i); n*sign > best*sign {
			best = n
		}
	}
	return give(ls, lua.LNumber(best))
}

func mathFrexp(ls *lua.LState) int {
	fraction, exponent := math.Frexp(checkNumber(ls, 1))
	return give(ls, lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(ls *lua.LState) int {
	whole, fraction := math.Modf(checkNumber(ls, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return give(ls, lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(ls *lua.LState, random *rand.Rand) int {
	low := 1
	switch ls.GetTop() {
	case 0:
		return give(ls, lua.LNumber(random.Float64()))
	case 1:
	case 2:
		low = checkInt(ls, 1)
	default:
		ls.RaiseError("wrong number of arguments to 'random'")
	}
	high := checkInt(ls, ls.GetTop())
	if high < low {
		ls.ArgError(ls.GetTop(), "interval is empty")
	}
	return give(ls, lua.LNumber(low+random.IntN(high-low+1)))
}
