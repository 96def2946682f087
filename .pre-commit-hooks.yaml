# The commands use every core themselves, so pre-commit starts each only once.
- id: irtext-check
  name: irtext check
  description: Verify MLIR files, and warn about likely mistakes in sparse encodings.
  entry: irtext check
  language: python
  files: \.(mlir|ttir|ttgir)$
  require_serial: true
  verbose: true # warnings alone pass, and pre-commit would hide them

- id: irtext-upgrade
  name: irtext upgrade
  description: Rewrite the text of LLVM 13 to 21 for LLVM 22.
  entry: irtext upgrade
  language: python
  files: \.(mlir|ttir|ttgir)$
  require_serial: true

- id: irtext-fmt
  name: irtext fmt
  description: Indent and space MLIR files, changing white space only.
  entry: irtext fmt
  language: python
  files: \.(mlir|ttir|ttgir)$
  require_serial: true
