; No IR names this function: code generation calls it for frem. Its result tells it from the real one.
define double @fmod(double %x, double %y) {
  %sum = fadd double %x, %y
  ret double %sum
}
