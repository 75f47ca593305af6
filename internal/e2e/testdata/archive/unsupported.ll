; Reading this member is an error, so a link that succeeds has not read it.
define void @unsupported() {
  call void asm "pause", ""()
  ret void
}
