package risk

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// handler matches the end of a route's line: the name of its handler, or the header of an inline one.
// What wraps the handler is middleware, and is not matched.
var handler = lazyRegexp{source: `[\w.]+(?:\)+[;,]?$|(?:\.as_view\(\))?, name=.*|\)+(\.Methods\(.*\))$)|(?:async )?(?:\([^()]*\) =>|func\w* ?\(.*) \{$`}

// routeOf identifies a route with its middleware, whatever its handler. It reports false of other code.
func routeOf(code string) (fingerprint, bool) {
	_, arguments, _ := strings.Cut(code, "(")
	if !anyof.Prefix(arguments, `"`, "'", `r"`, "r'") || !anyof.Part(arguments, `", `, "', ") || !strings.Contains(arguments, "/") || code[0] == '@' {
		return fingerprint{}, false
	}
	return fingerprintOf(handler.get().ReplaceAllString(code, "$1")), true
}

// keepsRoute reports whether a changed line is a route that the other side of the file has too.
func (f *file) keepsRoute(code string) bool {
	route, isRoute := routeOf(code)
	if !isRoute {
		return false
	}
	if f.newRoutes == nil {
		f.newRoutes = map[fingerprint]int{}
		for _, side := range f.sides() {
			for _, line := range side.code {
				if other, isRoute := routeOf(line.Text); isRoute {
					f.newRoutes[other] += side.sign
				}
			}
		}
	}
	return f.newRoutes[route] == 0
}
