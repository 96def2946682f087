raster.pipeline @soften : (!raster.image<f32, channels = 3>, index) -> f32 {
^bb0(%photo: !raster.image<f32, channels = 3>, %row: index):
  %soft = blur %photo with <1 : 1, 2, 1> border <mirror> : <f32, channels = 3>
  %pixel = sample %soft[%row, 0] : <f32, channels = 3>
  emit %pixel : f32
}
