package lua51

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

func mathLibrary(L *lua.LState) *lua.LTable {
	source := rand.NewPCG(rand.Uint64(), 0)
	return library(L, func(name string) lua.LValue {
		switch name {
		case "huge":
			return lua.LNumber(math.Inf(1))
		case "pi":
			return lua.LNumber(math.Pi)
		case "random":
			return function(func(L *lua.LState) int { return mathRandom(L, rand.New(source)) })
		case "randomseed":
			return function(func(L *lua.LState) int {
				source.Seed(uint64(checkInt(L, 1)), 0)
				return 0
			})
		}
		return find(mathFunctions, name)
	})
}

var mathFunctions = []entry{
	{"abs", func(L *lua.LState) int { return unary(L, math.Abs) }},
	{"acos", func(L *lua.LState) int { return unary(L, math.Acos) }},
	{"asin", func(L *lua.LState) int { return unary(L, math.Asin) }},
	{"atan", func(L *lua.LState) int { return unary(L, math.Atan) }},
	{"atan2", func(L *lua.LState) int { return binary(L, math.Atan2) }},
	{"ceil", func(L *lua.LState) int { return unary(L, math.Ceil) }},
	{"cos", func(L *lua.LState) int { return unary(L, math.Cos) }},
	{"cosh", func(L *lua.LState) int { return unary(L, math.Cosh) }},
	{"deg", func(L *lua.LState) int { return give(L, lua.LNumber(checkNumber(L, 1)/radiansPerDegree)) }},
	{"exp", func(L *lua.LState) int { return unary(L, math.Exp) }},
	{"floor", func(L *lua.LState) int { return unary(L, math.Floor) }},
	{"fmod", func(L *lua.LState) int { return binary(L, math.Mod) }},
	{"frexp", mathFrexp},
	{"ldexp", func(L *lua.LState) int { return give(L, lua.LNumber(math.Ldexp(checkNumber(L, 1), checkInt(L, 2)))) }},
	{"log", func(L *lua.LState) int { return unary(L, math.Log) }},
	{"log10", func(L *lua.LState) int { return unary(L, log10) }},
	{"max", func(L *lua.LState) int { return extreme(L, 1) }},
	{"min", func(L *lua.LState) int { return extreme(L, -1) }},
	{"modf", mathModf},
	{"pow", func(L *lua.LState) int { return binary(L, math.Pow) }},
	{"rad", func(L *lua.LState) int { return give(L, lua.LNumber(checkNumber(L, 1)*radiansPerDegree)) }},
	{"sin", func(L *lua.LState) int { return unary(L, math.Sin) }},
	{"sinh", func(L *lua.LState) int { return unary(L, math.Sinh) }},
	{"sqrt", func(L *lua.LState) int { return unary(L, math.Sqrt) }},
	{"tan", func(L *lua.LState) int { return unary(L, math.Tan) }},
	{"tanh", func(L *lua.LState) int { return unary(L, math.Tanh) }},
}

const radiansPerDegree = math.Pi / 180

func unary(L *lua.LState, f func(float64) float64) int {
	return give(L, lua.LNumber(f(checkNumber(L, 1))))
}

func binary(L *lua.LState, f func(a, b float64) float64) int {
	return give(L, lua.LNumber(f(checkNumber(L, 1), checkNumber(L, 2))))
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
func extreme(L *lua.LState, sign float64) int {
	best := checkNumber(L, 1)
	for i := 2; i <= L.GetTop(); i++ {
		if n := checkNumber(L, i); n*sign > best*sign {
			best = n
		}
	}
	return give(L, lua.LNumber(best))
}

func mathFrexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(checkNumber(L, 1))
	return give(L, lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(L *lua.LState) int {
	whole, fraction := math.Modf(checkNumber(L, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return give(L, lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(L *lua.LState, random *rand.Rand) int {
	low := 1
	switch L.GetTop() {
	case 0:
		return give(L, lua.LNumber(random.Float64()))
	case 1:
	case 2:
		low = checkInt(L, 1)
	default:
		L.RaiseError("wrong number of arguments to 'random'")
	}
	high := checkInt(L, L.GetTop())
	if high < low {
		L.ArgError(L.GetTop(), "interval is empty")
	}
	return give(L, lua.LNumber(low+random.IntN(high-low+1)))
}
