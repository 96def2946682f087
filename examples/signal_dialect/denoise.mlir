func.func @denoise(%samples: tensor<256xf32>) -> tensor<256xf32> {
  %coarse = signal.smooth %samples over 9 with <hann> : tensor<256xf32>
  %fine = signal.smooth %coarse over 3 : tensor<256xf32>
  return %fine : tensor<256xf32>
}
