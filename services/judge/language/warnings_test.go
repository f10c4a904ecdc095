package language

import (
	"testing"

	"github.com/trisolver/trisolver/internal/finding"
)

// The messages are as GCC 12 and Clang 14 word them.
func TestOnlyWarningsThatAreNearlyAlwaysBugsAreShown(t *testing.T) {
	for _, test := range []struct {
		code, warning string
		isBug         bool
	}{
		{"a == 3;", "statement with no effect [-Wunused-value]", true},
		{"a == 3;", "statement has no effect [-Wunused-value]", true},
		{"a == 3;", "equality comparison result unused [-Wunused-comparison]", true},
		{"for (a; a < 3;)", "statement with no effect [-Wunused-value]", false},
		{"if (a = b)", "using the result of an assignment as a condition without parentheses [-Wparentheses]", true},
		{"while (a = b)", "suggest parentheses around assignment used as truth value [-Wparentheses]", false},
		{"if (a && b || c) a = 1;", "suggest parentheses around ‘&&’ within ‘||’ [-Wparentheses]", false},
		{"if (a & 1 == 0)", "& has lower precedence than ==; == will be evaluated first [-Wparentheses]", true},
		{"if (1 < a < 3)", "comparisons like ‘X<=Y<=Z’ do not have their mathematical meaning [-Wparentheses]", true},
		{"if (1 < a < 3)", "result of comparison of constant 3 with boolean expression is always true " +
			"[-Wtautological-constant-out-of-range-compare]", true},
		{"if (a);", "if statement has empty body [-Wempty-body]", true},
		{"while (a); // if", "while loop has empty body [-Wempty-body]", false},
		{"scanf", "format specifies type 'int *' but the argument has type 'int' [-Wformat]", true},
		{"scanf", "format specifies type 'long long *' but the argument has type 'long long' [-Wformat]", true},
		{"scanf", "format ‘%d’ expects argument of type ‘int*’, but argument 2 has type ‘int’ [-Wformat=]", true},
		{"scanf", "format ‘%f’ expects argument of type ‘float *’, but argument 2 has type ‘double *’ [-Wformat=]", true},
		{"scanf", "format specifies type 'char *' but the argument has type 'char (*)[9]' [-Wformat]", false},
		{"scanf", "format specifies type 'long *' but the argument has type 'long long *' [-Wformat]", false},
		{"printf", "format ‘%d’ expects argument of type ‘int’, but argument 2 has type ‘long long int’ [-Wformat=]", true},
		{"printf", "format specifies type 'int' but the argument has type 'double' [-Wformat]", true},
		{"printf", "format ‘%d’ expects argument of type ‘int’, but argument 2 has type ‘long unsigned int’ [-Wformat=]", false},
		{"}", "non-void function does not return a value [-Wreturn-type]", true},
		{"}", "no return statement in function returning non-void [-Wreturn-type]", true},
		{"}", "non-void function does not return a value in all control paths [-Wreturn-type]", false},
		{"1000000 * 1000000", "overflow in expression; result is -727379968 with type 'int' [-Winteger-overflow]", true},
		{"1000000 * 1000000", "integer overflow in expression of type ‘int’ results in ‘-727379968’ [-Woverflow]", true},
		{`s == "x"`, "result of comparison against a string literal is unspecified [-Wstring-compare]", true},
		{"if (s)", "the address of ‘s’ will never be NULL [-Waddress]", false},
	} {
		source := &Source{File: "main.c", Text: test.code}
		if found := source.likelyBugsIn("main.c:1:5: warning: "+test.warning+"\r\n", finding.Cause); found != nil != test.isBug {
			t.Errorf("for %q, got %v", test.warning, found)
		}
	}
}
