// RUN: %errors

// expected-error @+1 {{expected attribute value}}
"demo.op"() {value = maybe} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"demo.op"() {value = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"demo.op"() {value = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned}}
"demo.op"() {value = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{integer literal not valid for specified type}}
"demo.op"() {value = 1 : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"demo.op"() {value = 1.0 : i32} : () -> ()

// -----

// expected-note @+2 {{add a trailing dot}}
// expected-error @+1 {{unexpected decimal integer literal}}
"demo.op"() {value = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{expected constant integer or floating point value}}
"demo.op"() {value = -true} : () -> ()

// -----

// expected-error @+1 {{expected ',' or ']'}}
"demo.op"() {value = [1 2]} : () -> ()

// -----

// expected-error @+1 {{expected attribute value}}
"demo.op"() {value = [1,]} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a' in dictionary attribute}}
"demo.op"() {value = {a, "a" = 2}} : () -> ()

// -----

// expected-error @+1 {{expected valid attribute name}}
"demo.op"() {value = {"" = 1}} : () -> ()

// -----

// expected-error @+1 {{expected attribute name}}
"demo.op"() {value = {1 = 1}} : () -> ()

// -----

// expected-error @+1 {{expected attribute name}}
"demo.op"() {value = {a,}} : () -> ()

// -----

// expected-error @+1 {{unknown escape in string literal}}
"demo.op"() {value = "\q"} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"demo.op"() {value = "open} : () -> ()

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
"demo.op"() {value = @outer::inner} : () -> ()

// -----

// expected-error @+1 {{referenced attribute does not match previous definition}}
"demo.op"() {value = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{expected distinct ID}}
"demo.op"() {value = distinct[]<>} : () -> ()

// -----

// expected-error @+1 {{expected an unsigned 64-bit integer}}
"demo.op"() {value = distinct[18446744073709551616]<>} : () -> ()

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
"demo.op"() {value = strided<[n]>} : () -> ()

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
"demo.op"() {value = strided<[1, n]>} : () -> ()

// -----

// expected-error @+1 {{expected 'offset' after comma}}
"demo.op"() {value = strided<[1], start: 2>} : () -> ()

// -----

// expected-error @+1 {{expected location instance}}
"demo.op"() {value = loc(7)} : () -> ()

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"demo.op"() {value = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @+1 {{expected integer line or column number}}
"demo.op"() {value = loc("a":4294967296:1)} : () -> ()

// -----

#one = 1
// expected-error @+1 {{expected location attribute}}
"demo.op"() {value = loc(fused[#one])} : () -> ()

// -----

// expected-error @+1 {{operation location alias was never defined}}
"demo.op"() : () -> () loc(#nowhere)

// -----

// expected-error @+1 {{expected location, but found}}
"demo.op"() : () -> () loc(#one)
#one = 1

// -----

// expected-error @+1 {{unknown attribute `nothing` in dialect `func`}}
"demo.op"() {value = #func.nothing<1>} : () -> ()

// -----

// expected-error @+1 {{unknown key 'extras' in file metadata dictionary}}
{-# extras: {} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'w'}}
{-# dialect_resources: { builtin: { w: "12" } } #-}

// -----

// expected-error @+1 {{to encode alignment in first 4 bytes}}
{-# dialect_resources: { builtin: { w: "0x03000000FF" } } #-}

// -----

// expected-error @+1 {{dialect 'demo' is unknown}}
{-# dialect_resources: { demo: { w: "0x01000000" } } #-}

// -----

// expected-error @+1 {{@ identifier expected to start with letter}}
"demo.op"() {value = @0} : () -> ()
