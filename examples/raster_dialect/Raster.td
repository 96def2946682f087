// A small dialect for images. raster.json is made from it:
//   irtext import-dialect Raster.td -o .

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Raster_Dialect : Dialect {
  let name = "raster";
  let cppNamespace = "::example::raster";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Raster_Border : I32Enum<"Border", "what lies beyond the edge", [
    I32EnumCase<"Zero", 0, "zero">,
    I32EnumCase<"Clamp", 1, "clamp">,
    I32EnumCase<"Mirror", 2, "mirror">]> {
  let cppNamespace = Raster_Dialect.cppNamespace;
}

def Raster_BorderAttr : EnumAttr<Raster_Dialect, Raster_Border, "border"> {
  let assemblyFormat = "`<` $value `>`";
}

def Raster_Image : TypeDef<Raster_Dialect, "Image"> {
  let mnemonic = "image";
  let summary = "an image";
  let parameters = (ins AnyTypeOf<[I8, F32]>:$pixelType,
                        DefaultValuedParameter<"unsigned", "1">:$channels);
  let assemblyFormat = "`<` $pixelType (`,` struct($channels)^)? `>`";
}

def Raster_Kernel : AttrDef<Raster_Dialect, "Kernel"> {
  let mnemonic = "kernel";
  let parameters = (ins "int64_t":$radius, OptionalArrayRefParameter<"int64_t">:$weights);
  let assemblyFormat = "`<` $radius (`:` $weights^)? `>`";
}

class Raster_Op<string mnemonic, list<Trait> traits = []> : Op<Raster_Dialect, mnemonic, traits>;

def Raster_PipelineOp : Raster_Op<"pipeline", [
    FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name `:` $function_type attr-dict-with-keyword $body";
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "raster"; }
  }];
}

def Raster_EmitOp : Raster_Op<"emit", [Terminator, HasParent<"PipelineOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def Raster_BlurOp : Raster_Op<"blur", [Pure, AllTypesMatch<["input", "output"]>]> {
  let summary = "Averages each pixel with its neighbours";
  let arguments = (ins Raster_Image:$input, Raster_Kernel:$kernel,
                       DefaultValuedAttr<Raster_BorderAttr, "Border::Clamp">:$border,
                       DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "1">:$passes);
  let results = (outs Raster_Image:$output);
  let assemblyFormat = "$input `with` $kernel (`border` $border^)? attr-dict `:` type($input)";
}

def Raster_SampleOp : Raster_Op<"sample", [Pure,
    TypesMatchWith<"the result is a pixel", "image", "pixel",
                   "::llvm::cast<ImageType>($_self).getPixelType()">]> {
  let arguments = (ins Raster_Image:$image, Variadic<Index>:$position,
                       DenseI64ArrayAttr:$static_position);
  let results = (outs AnyType:$pixel);
  let assemblyFormat = [{
    $image `` custom<DynamicIndexList>($position, $static_position) attr-dict `:` type($image)
  }];
}

// The directive is C++ of this project's own, so a plug-in has to supply it.
def Raster_RotateOp : Raster_Op<"rotate", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Raster_Image:$input, I32Attr:$degrees);
  let results = (outs Raster_Image:$output);
  let assemblyFormat = "$input custom<Turn>($degrees) attr-dict `:` type($input)";
}
