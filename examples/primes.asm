; Counts the primes below 5,000 with a farm, in which each instance tries 50 numbers.
include 'tao.inc'

LIMIT equ 5000
SPAN equ 50

tool 'PRIMES/MAIN'
  lea 'PRIMES/COUNT',r0
  cpy 0,r2                        ; No arguments.
  cpy LIMIT/SPAN,r3
  tao OPENFARM
  cpy 0,r7
  for r6,LIMIT/SPAN
    allocstruct 4,r0
    cpy 4,r1
    cpy 1<<MAIL_USER,r2           ; Leaves the exit notices unread.
    tao READTYPE
    pop r0
    add r0,r7
  next
  cpy r7,r1
  cpy LIMIT,r2
  print 'There are %d primes below %d.\n'
  ret
toolend

; r2 is the instance's number.
tool 'PRIMES/COUNT',64
  mul r2,SPAN,r6
  cpy 0,r7
  for r8,SPAN
    cpy 2,r0
    loop
      mul r0,r0,r1
      breakif r1>r6
      remu r6,r0,r1
      jmpif r1=0,composite
      add 1,r0
    endloop
    sgt r6,1,r0
    add r0,r7
composite:
    add 1,r6
  next
  push r7
  tao GETPARENT
  cpy MAIL_USER,r1
  cpy sp,r2
  cpy 4,r3
  tao SENDMAIL
  freestruct 4
  ret
toolend
