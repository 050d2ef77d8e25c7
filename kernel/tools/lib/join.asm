; LIB/JOIN: waits until r0 more of the caller's children and farm instances have ended. Gives r0 =
; the first of their exit statuses that was not 0, or 0. Other mail stays unread. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/JOIN'
  cpy r0,r3
  cpy 0,r4
  allocstruct NOTICE_SIZE
  while r3>0
    cpy sp,r0
    cpy NOTICE_SIZE,r1
    cpy 1<<MAIL_EXIT,r2
    tao READTYPE
    cpy [sp+NOTICE_COUNT],r0
    sub r0,r3
    if r4=0
      cpy [sp+NOTICE_STATUS],r4
    endif
  endwhile
  freestruct NOTICE_SIZE
  cpy r4,r0
  ret
toolend
