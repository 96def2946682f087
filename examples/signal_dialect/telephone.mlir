!studio = !signal.stream<rate = 48000, sample = f32>
!phone = !signal.stream<rate = 8000, sample = f32>

func.func @telephone(%voice: !studio) -> !phone {
  %narrow = signal.filter %voice, <300 to 3400> fade<start|end> : !studio
  %slow = signal.resample %narrow by 1:6 : !studio -> !phone
  return %slow : !phone
}
