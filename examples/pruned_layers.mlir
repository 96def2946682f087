// The weights of a tiny model, for `irtext explain --weights`.

// Pruned to 2:4: each group of four along a row keeps its two largest.
memref.global "private" constant @hidden : memref<4x8xf32> = dense<[
  [0.5, 0.0, 0.0, -1.5,  0.0, 2.0, 1.0, 0.0],
  [0.0, 1.0, 0.5,  0.0, -0.5, 0.0, 0.0, 3.0],
  [2.5, 1.5, 0.0,  0.0,  0.0, 0.0, 0.5, 1.0],
  [0.0, 0.0, 4.0, -1.0,  1.5, 0.0, 2.0, 0.0]]>

// Pruned by magnitude, with no pattern.
memref.global "private" constant @output : memref<3x8xf32> = dense<[
  [0.0, 0.0, 0.0, 0.0, 2.0, 1.5, -3.0, 0.0],
  [0.0, 0.0, 0.0, 0.0, 0.0, 0.0,  0.0, 0.0],
  [4.0, 0.0, 0.0, 0.0, 0.0, 0.0,  0.0, 0.0]]>

memref.global "private" constant @bias : memref<3xf32> = dense<[0.25, -0.5, 1.0]>
