// RUN: %errors

// expected-error @+1 {{region should have no arguments}}
module {
^entry(%a: i32):
}

// -----

// expected-error @+1 {{can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}

// -----

// expected-error @+1 {{expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()
