// RUN: %errors

// expected-error @+1 {{expected '<' in affine map}}
#a = affine_map(i)

// -----

// expected-error @+1 {{expected '>' in affine map}}
#a = affine_map<(i) -> (i))

// -----

// expected-error @+1 {{expected '<' in integer set}}
#a = affine_set(i)

// -----

// expected-error @+1 {{expected '>' in integer set}}
#a = affine_set<(i) : ())

// -----

// expected-error @+1 {{expected '(' in dimensional identifier list}}
#a = affine_map<i -> (i)>

// -----

// expected-error @+1 {{expected ')' in dimensional identifier list}}
#a = affine_map<(i j) -> (i)>

// -----

// expected-error @+1 {{expected ']' in symbol list}}
#a = affine_map<(i)[s t] -> (i)>

// -----

// expected-error @+1 {{expected bare identifier}}
#a = affine_map<(i, 1) -> (i)>

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
#a = affine_map<(i)[i] -> (i)>

// -----

// expected-error @+1 {{expected '->' or ':'}}
#a = affine_map<(i) (i)>

// -----

// expected-error @+1 {{expected '(' in affine map range}}
#a = affine_map<(i) -> i>

// -----

// expected-error @+1 {{expected ')' in affine map range}}
#a = affine_map<(i) -> (i i)>

// -----

// expected-error @+1 {{expected '(' in integer set constraint list}}
#a = affine_set<(i) : i>

// -----

// expected-error @+1 {{expected ')' in integer set constraint list}}
#a = affine_set<(i) : (i >= 0 i)>

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr'}}
#a = affine_set<(i) : (i > 0)>

// -----

// expected-error @+1 {{expected AffineMap, but got IntegerSet}}
#a = affine_map<(i) : (i >= 0)>

// -----

// expected-error @+1 {{expected IntegerSet, but got AffineMap}}
#a = affine_set<(i) -> (i)>

// -----

// expected-error @+1 {{use of undeclared identifier}}
#a = affine_map<(i) -> (j)>

// -----

// expected-error @+1 {{expected affine expression}}
#a = affine_map<(i) -> (i,)>

// -----

// expected-error @+1 {{no expression inside parentheses}}
#a = affine_map<(i) -> (())>

// -----

// expected-error @+1 {{expected ')'}}
#a = affine_map<(i) -> ((i i))>

// -----

// expected-error @+1 {{missing left operand of binary operator}}
#a = affine_map<(i) -> (* i)>

// -----

// expected-error @+1 {{missing right operand of binary operator}}
#a = affine_map<(i) -> (i +)>

// -----

// expected-error @+1 {{constant too large for index}}
#a = affine_map<(i) -> (9223372036854775808)>

// -----

// expected-error @+1 {{at least one of the multiply operands has to be either a constant or symbolic}}
#a = affine_map<(i, j) -> (i * j)>

// -----

// expected-error @+1 {{right operand of ceildiv has to be either a constant or symbolic}}
#a = affine_map<(i, j) -> (i ceildiv j)>

// -----

// expected-error @+1 {{unexpected ssa identifier}}
#a = affine_map<(i) -> (%i)>

// -----

// expected-error @+1 {{expected '(' at start of SSA symbol}}
#a = affine_map<(i) -> (symbol)>
