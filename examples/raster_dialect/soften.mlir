raster.pipeline @soften(%photo: !raster.image<f32, channels = 3>, %row: index) -> f32 {
  %soft = blur %photo with <1 : 1, 2, 1> border <mirror> : <f32, channels = 3>
  %pixel = sample %soft[%row, 0] : <f32, channels = 3>
  emit %pixel : f32
}
