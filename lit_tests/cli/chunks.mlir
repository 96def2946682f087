// A chunk that fails prints nothing, its error has the line of the file, and the rest go on.
// RUN: not irtext-opt %s --split-input-file 2> %t | filecheck %s --match-full-lines
// RUN: filecheck %s --check-prefix=ERROR < %t

// CHECK: module @first {
module @first {}

// -----

// ERROR: chunks.mlir:12:1: error: custom op 'broken' is unknown
// ERROR-NEXT: 12 | broken
broken

// -----

// CHECK: module @last {
module @last {}
