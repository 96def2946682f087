// REQUIRES: ods
// RUN: irtext import-dialect %ods/PDL %ods/PDLInterp -o %t
// RUN: %roundtrip --load-dialect=%t

%c0_i32 = arith.constant 0 : i32
pdl.pattern @fold : benefit(2) {
  %0 = types
  %1 = operand
  %2 = attribute
  %3 = operation "toy.shift"(%1 : !pdl.value)  {"amount" = %2} -> (%0 : !pdl.range<type>)
  rewrite %3 {
    %4 = results of %3 
    %5 = results 0 of %3  -> !pdl.value
    %6 = range %5, %4 : !pdl.value, !pdl.range<value> 
    %7 = range : !pdl.range<type>
    replace %3 with(%6 : !pdl.range<value>)
  }
}
pdl_interp.func @rewrite(%arg0: !pdl.operation, %arg1: !pdl.attribute, %arg2: !pdl.range<operation>) {
  %0 = pdl_interp.get_results of %arg0 : !pdl.range<value>
  %1 = pdl_interp.get_value_type of %0 : !pdl.range<type>
  %2 = pdl_interp.create_operation "toy.shift"(%0 : !pdl.range<value>) {"amount" = %arg1}  -> (%1 : !pdl.range<type>)
  %3 = pdl_interp.create_operation "arith.addi"  -> <inferred>
  %4 = pdl_interp.create_range %1 : !pdl.range<type> 
  %5 = pdl_interp.create_range : !pdl.range<value>
  pdl_interp.foreach %arg3 : !pdl.operation in %arg2 {
    pdl_interp.continue
  } {note} -> ^bb1
^bb1:  // pred: ^bb0
  pdl_interp.finalize
}
